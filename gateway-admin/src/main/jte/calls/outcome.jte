@import dev.sluice.admin.console.Words
@import dev.sluice.admin.console.metrics.CallWords
@import dev.sluice.core.log.LoggedCall
@param LoggedCall call
<span class="badge ${CallWords.tone(call.ending().outcome())}">${Words.label(call.ending().outcome())}@if(call.count() > 1) × ${call.count()}@endif</span>
