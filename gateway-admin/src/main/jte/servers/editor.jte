@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.servers.Draft
@import gg.jte.Content
@param Frame frame
@param Draft draft
@param Link action
@param Content content
<%-- An entry's form, which is switched off if the file declares the entry. --%>
@if(draft.isInFile())
  <p class="notice">The configuration file declares this, so it is read-only here. Edit the file.</p>
@endif
@template.frame.form(frame = frame, action = action, content = @`
  <fieldset disabled="${draft.isInFile()}">
    @if(draft.isNew())
      @template.frame.input(frame = frame, name = "name", label = "Name", required = true, hint = "Letters, digits, - and _. It cannot be changed later.")
    @elseif(!draft.isInFile())
      <input type="hidden" name="version" value="${frame.value("version", draft.version())}">
    @endif
    ${content}
  </fieldset>
  @if(!draft.isInFile())
    <div class="actions"><button class="primary">${draft.isNew() ? "Add " + draft.kind().noun() : "Save"}</button></div>
  @endif
`)
