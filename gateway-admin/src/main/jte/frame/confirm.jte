@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import gg.jte.Content
@param Frame frame
@param Link action
@param String label
@param String question
@param String consequence
@param Content fields = null
@param String style = "danger"
<%-- A button that asks before it posts. It must not stand inside another form. --%>
!{String id = frame.newId();}
<button type="button" class="${style}" popovertarget="${id}">${label}</button>
<dialog id="${id}" popover aria-labelledby="${id}-title">
  @template.frame.form(frame = frame, action = action, content = @`
    <h2 id="${id}-title">${question}</h2>
    <p>${consequence}</p>
    ${fields}
    <div class="actions">
      <button type="button" popovertarget="${id}" popovertargetaction="hide" autofocus>Cancel</button>
      <button class="primary danger">${label}</button>
    </div>
  `)
</dialog>
