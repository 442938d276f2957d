@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.servers.Draft
@param Frame frame
@param Draft draft
<p class="quiet">Email addresses, team:NAME or account:NAME, apart by commas or lines. No role includes another.</p>
@template.frame.textarea(frame = frame, name = "access.users", label = "Users", rows = 2, value = draft.shown("access.users"), hint = "Call the tools.")
@template.frame.textarea(frame = frame, name = "access.managers", label = "Managers", rows = 2, value = draft.shown("access.managers"), hint = "Choose tools, users and managers, and read the calls.")
<fieldset disabled="${!frame.may().isAdmin()}">
  @template.frame.textarea(frame = frame, name = "access.approvers", label = "Approvers", rows = 2, value = draft.shown("access.approvers"), hint = "Decide held calls. Only an admin names them.")
</fieldset>
