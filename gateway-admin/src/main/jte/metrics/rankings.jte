@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.metrics.Amounts
@import dev.sluice.admin.console.metrics.CallWords
@import dev.sluice.admin.console.metrics.MetricsPages
@import dev.sluice.admin.usage.Figures
@import dev.sluice.admin.usage.Overview
@import dev.sluice.core.problem.Visible
@import java.util.List
@param Frame frame
@param Overview overview
!{int most = MetricsPages.ROWS;}
<section>
  <h2>Tools@if(overview.tools().size() > most) <small>the ${most} most called of ${overview.tools().size()}</small>@endif</h2>
  @template.frame.table(columns = List.of("Tool", "#Calls", "#Failed", "#P50", "#P75", "#P90", "#P99", "#Est. scan", "#Est. credits"), rows = @`
    @for(Overview.Tool tool : overview.tools().stream().limit(most).toList())
      !{Figures figures = tool.figures();}
      <tr>
        <td><a href="${frame.here().with("server", tool.server()).with("tool", tool.name()).toString()}">${tool.name().equals("*") ? "Other names" : Visible.of(tool.name())}</a><small>${tool.server()}</small></td>
        <td class="number">${Amounts.count(figures.calls())}</td>
        <td class="number">${Amounts.share(figures.calls(Figures.Kind.FAILED), figures.calls())}</td>
        @for(int percentile : Figures.PERCENTILES)
          <td class="number">${Amounts.milliseconds(figures.milliseconds(percentile))}</td>
        @endfor
        <td class="number">${Amounts.bytes(figures.sent().bytes())}</td>
        <td class="number">${Amounts.credits(figures.sent().credits())}</td>
      </tr>
    @endfor
  `)
</section>
@if(!overview.users().isEmpty())
  <section>
    <h2>Spend by user@if(overview.users().size() > most) <small>the ${most} costliest of ${overview.users().size()}</small>@endif</h2>
    @template.frame.table(columns = List.of("User", "#Calls sent", "#Est. scan", "#Est. credits"), rows = @`
      @for(Overview.Spender user : overview.users().stream().limit(most).toList())
        <tr>
          <td><a href="${frame.here().with("user", user.name()).toString()}">${user.name()}</a></td>
          <td class="number">${Amounts.count(user.sums().calls())}</td>
          <td class="number">${Amounts.bytes(user.sums().bytes())}</td>
          <td class="number">${Amounts.credits(user.sums().credits())}</td>
        </tr>
      @endfor
    `)
  </section>
@endif
@if(!overview.costliest().isEmpty())
  <section>
    <h2>Costliest queries</h2>
    @template.frame.table(columns = List.of("Query", "When", "#Est. scan", "#Est. credits"), rows = @`
      @for(Overview.Query query : overview.costliest())
        <tr>
          @if(query.call() == null)
            <td class="quiet">No longer in the call log</td>
          @else
            <td><a class="gist" href="${CallWords.link(query.cost().id()).toString()}"><code>${CallWords.gist(query.call())}</code></a><small>${query.call().entry().caller().name()}</small></td>
          @endif
          <td>@template.frame.time(at = query.at())</td>
          <td class="number">${Amounts.bytes(query.cost().bytes())}</td>
          <td class="number">${Amounts.credits(query.cost().nanocredits() / 1e9)}</td>
        </tr>
      @endfor
    `)
  </section>
@endif
