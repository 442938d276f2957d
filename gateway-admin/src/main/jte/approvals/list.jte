@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.service.Slice
@import dev.sluice.policy.approval.ApprovalRequest
@import java.util.List
@param Frame frame
@param Slice<ApprovalRequest> view
!{String status = frame.here().query().getOrDefault("status", "");}
!{Link inbox = Link.to("approvals");}
@template.frame.layout(frame = frame, title = "Approvals", lead = "A held call does not run until a person has read it.", assets = List.of("personal.css"), content = @`
  <nav class="tabs" aria-label="Requests">
    @template.frame.tab(to = inbox, label = "Waiting", current = status.isEmpty())
    @template.frame.tab(to = inbox.with("status", "approved"), label = "Open grants", current = status.equals("approved"))
    @template.frame.tab(to = inbox.with("status", "all"), label = "History", current = status.equals("all"))
  </nav>
  <div id="inbox" class="stack" hx-get="${status.isEmpty() ? frame.here().toString() : null}" hx-trigger="${status.isEmpty() ? "every 5s" : null}" hx-select="#inbox > *">
    @if(!view.items().isEmpty())
      @template.approvals.requests(requests = view.items())
    @elseif(status.isEmpty())
      @template.frame.empty(title = "Nothing is waiting", next = "Leave this page open: a call that you made, or may decide, shows here as soon as it is held.")
    @else
      @template.frame.empty(title = "No such requests", next = "A call is held by an approval policy, a rule, a write or a costly estimate. Admins set these under Policies.")
    @endif
    @template.frame.paging(frame = frame, next = view.next())
  </div>
`)
