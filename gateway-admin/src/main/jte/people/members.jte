@import dev.sluice.admin.console.Frame
@import java.util.List
@param Frame frame
@param List<String> members
@param List<String> groups
<div class="row">
  @template.frame.textarea(frame = frame, name = "members", label = "Members", value = String.join("\n", members), rows = 5, hint = "One a line: an email address, or account:NAME.")
  @template.frame.textarea(frame = frame, name = "idp_groups", label = "Identity provider groups", value = String.join("\n", groups), rows = 5, hint = "One a line. Everybody in these groups is a member too.")
</div>
