@import dev.sluice.admin.console.Frame
@param Frame frame
@param String name
@param String label
@param boolean checked = false
<label class="check">
  <input type="hidden" name="shown:${name}">
  <input type="checkbox" name="${name}" checked="${frame.isChecked(name, checked)}">
  <span>${label}</span>
</label>
