// Conveniences for every page. Links and forms work without them.

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const source = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {
    // Browsers offer no clipboard on plain http.
    getSelection().selectAllChildren(source);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-check-all]")) {
    target.form.querySelectorAll("tbody [type=checkbox]").forEach((box) => (box.checked = target.checked));
  }
});

// On a phone a row is a card, and each cell needs its column's title.
htmx.onLoad((root) => {
  for (const cell of root.querySelectorAll(".table td")) {
    cell.dataset.label = cell.closest("table").tHead.rows[0].cells[cell.cellIndex].textContent.trim();
  }
});

document.querySelectorAll("nav [aria-current]").forEach((link) => {
  link.parentElement.scrollLeft = link.offsetLeft - link.parentElement.clientWidth / 2 + link.clientWidth / 2;
});

const invalid = document.querySelector("[aria-invalid]");
invalid?.closest("details")?.setAttribute("open", "");
invalid?.focus();
