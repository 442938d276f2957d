@import dev.sluice.core.problem.Excerpt
@import dev.sluice.core.problem.Visible
@import dev.sluice.policy.approval.ApprovalRequest
@import java.util.List
@param List<ApprovalRequest> requests
<%-- A link's id lets it keep the focus when the inbox is refreshed. --%>
<ul class="requests">
  @for(ApprovalRequest request : requests)
    <li>
      <a id="r-${request.id()}" href="/approvals/${request.id()}">
        <strong>${request.stored().server()} / ${Visible.of(request.stored().tool())}</strong>
        @template.approvals.state(state = request.state())
        <code>${Visible.of(Excerpt.cut(request.details().summary(), 200))}</code>
        <small>${request.stored().requester().name()} · @template.frame.time(at = request.stored().createdAt())</small>
      </a>
    </li>
  @endfor
</ul>
