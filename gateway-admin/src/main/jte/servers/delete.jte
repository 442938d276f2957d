@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.servers.Draft
@param Frame frame
@param Draft draft
@param Link action
@param String consequence
@if(draft.version() != null)
  @template.frame.confirm(frame = frame, action = action, label = "Delete", question = "Delete " + draft.name() + "?", consequence = consequence,
      fields = @`<input type="hidden" name="version" value="${draft.version()}">`)
@endif
