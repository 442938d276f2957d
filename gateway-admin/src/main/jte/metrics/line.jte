@import dev.sluice.admin.console.metrics.Amounts
@import dev.sluice.admin.usage.Report
@import dev.sluice.core.usage.Sums
@param Report report
@param Sums sums
<td class="number">${Amounts.count(sums.calls())}</td>
<td class="number">${Amounts.bytes(sums.bytes())}</td>
<td class="number">${Amounts.credits(sums.credits())}</td>
<td class="number">${Amounts.money(report.cost(sums))}</td>
