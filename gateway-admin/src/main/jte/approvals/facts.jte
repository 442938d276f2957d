@import dev.sluice.admin.console.Words
@import dev.sluice.admin.console.metrics.Amounts
@import dev.sluice.admin.console.metrics.CallWords
@import dev.sluice.core.problem.Visible
@import dev.sluice.policy.approval.ApprovalRequest
@import dev.sluice.policy.approval.Case
@import dev.sluice.policy.approval.StoredRequest
@param ApprovalRequest request
@param boolean opensCalls
!{Case details = request.details();}
!{StoredRequest.Ruling ruling = request.stored().ruling();}
<dl class="facts">
  @if(details.login().user() != null)
    <dt>Runs as</dt><dd>${Visible.of(details.login().user())}</dd>
  @endif
  @if(details.login().role() != null)
    <dt>Role</dt><dd>${Visible.of(details.login().role())}</dd>
  @endif
  @if(!details.tables().isEmpty())
    <dt>Tables</dt>
    <dd>@for(String table : details.tables())<div><code>${Visible.of(table)}</code></div>@endfor</dd>
  @endif
  @if(details.estimate() != null)
    <dt>Estimate</dt>
    <dd>
      <strong>${details.estimate().bytes() == 0 ? "Nothing" : "Up to " + Amounts.bytes(details.estimate().bytes())}</strong> scanned
      <div><small>${Amounts.count(details.estimate().partitions())} of ${Words.count(details.estimate().partitionsTotal(), "partition")}</small></div>
      @if(details.estimate().cartesianJoin())
        <span class="badge warn">Cartesian join</span>
      @endif
    </dd>
  @elseif(details.sqlArgument() != null)
    <dt>Estimate</dt><dd>None was made</dd>
  @endif
  @if(details.origin() != null)
    <dt>Written by</dt><dd>@if(opensCalls)<a href="${CallWords.link(details.origin().callId()).toString()}">An earlier call</a>@else An earlier call@endif</dd>
  @endif
  <dt>Asked</dt><dd>@template.frame.time(at = request.stored().createdAt())</dd>
  @if(request.state() == StoredRequest.State.PENDING || request.state() == StoredRequest.State.APPROVED)
    <dt>Expires</dt><dd>@template.frame.time(at = request.stored().expiresAt())</dd>
  @endif
  @if(ruling != null)
    <dt>Decided</dt><dd>@template.frame.time(at = ruling.at()) by ${ruling.by()}</dd>
    @if(!ruling.reason().isEmpty())
      <dt>Reason</dt><dd>${Visible.of(ruling.reason())}</dd>
    @endif
  @endif
</dl>
