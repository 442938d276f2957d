@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Words
@import gg.jte.Content
@param Frame frame
@param String name
@param String label
@param String hint
@param Content control
<div class="field">
  <label for="f-${name}">${label}</label>
  ${control}
  <div id="n-${name}">
    @if(!frame.error(name).isEmpty())
      <small class="error">${Words.sentence(frame.error(name))}</small>
    @endif
    @if(!hint.isEmpty())
      <small>${hint}</small>
    @endif
  </div>
</div>
