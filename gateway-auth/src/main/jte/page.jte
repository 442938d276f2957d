@import dev.sluice.auth.browser.Page
@import dev.sluice.core.config.Values
@param Page page
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <title>${page.title()} · Sluice</title>
  <link rel="icon" href="data:,">
  <link rel="stylesheet" href="/assets/auth.css">
</head>
<body>
  <header>
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M4 3v18M20 3v18M4 7h16M8 13q2-2 4 0t4 0M8 18q2-2 4 0t4 0"/></svg>
    Sluice
  </header>
  <main class="${Values.label(page.tone())}">
    <h1>${page.title()}</h1>
    <p>${page.lead()}</p>
    @if(!page.facts().isEmpty())
      <dl>
        @for(Page.Fact fact : page.facts())
          <dt>${fact.name()}</dt>
          <dd>${fact.value()}</dd>
        @endfor
      </dl>
    @endif
    <p class="next">${page.next()}</p>
    @for(Page.Link link : page.links())
      <a class="button" href="${link.url().toASCIIString()}">${link.label()}</a>
    @endfor
    @if(page.form() != null)
      <form method="post" action="${page.form().action()}">
        <input type="hidden" name="csrf" value="${page.form().csrf()}">
        @if(page.form() instanceof Page.Decision decision)
          <input type="hidden" name="shown_to" value="${decision.userId()}">
          @for(Page.Button button : decision.buttons())
            <button type="submit" name="decision" value="${button.value()}">${button.label()}</button>
          @endfor
        @else
          <label for="token">Your token</label>
          <input type="password" id="token" name="token" placeholder="sluice_pat_…" autocomplete="off" required autofocus="${page.links().isEmpty()}">
          <button type="submit">Continue</button>
          <small>This signs the browser in for consenting only, and for a short while.</small>
        @endif
      </form>
    @endif
  </main>
</body>
</html>
