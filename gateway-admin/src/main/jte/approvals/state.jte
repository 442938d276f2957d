@import dev.sluice.admin.console.Words
@import dev.sluice.admin.console.approvals.ApprovalPages
@import dev.sluice.policy.approval.StoredRequest
@param StoredRequest.State state
<span class="badge ${ApprovalPages.tone(state)}">${Words.label(state)}</span>
