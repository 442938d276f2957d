@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Words
@import dev.sluice.admin.console.metrics.Amounts
@import dev.sluice.admin.console.metrics.MetricsPages
@import dev.sluice.admin.usage.Figures
@import dev.sluice.admin.usage.Overview
@import dev.sluice.admin.usage.Report
@import dev.sluice.core.usage.Range
@import java.util.List
@import java.util.Map
@param Frame frame
@param MetricsPages.OverviewView view
!{Overview overview = view.overview(); Figures total = overview.total(); Map<String, String> query = frame.here().query();}
@template.frame.layout(frame = frame, title = "Metrics", lead = MetricsPages.scope(overview.filter(), frame.may()), assets = List.of("uplot.css", "uplot.js", "usage.css", "charts.js"), content = @`
  @template.metrics.tabs(frame = frame)
  <form class="filters" action="${MetricsPages.OVERVIEW.path()}">
    @template.frame.select(frame = frame, name = "range", label = "Time", options = List.of(Range.labels()), value = view.range().label(),
        labels = Map.of("1h", "Last hour", "24h", "Last 24 hours", "7d", "Last 7 days", "30d", "Last 30 days", "90d", "Last 90 days", "13mo", "Last 13 months"))
    @template.frame.select(frame = frame, name = "server", label = "Server", options = view.servers(), value = query.getOrDefault("server", ""), labels = Map.of("", "All"))
    @template.frame.input(frame = frame, name = "tool", label = "Tool", value = query.getOrDefault("tool", ""), placeholder = "All")
    @template.frame.input(frame = frame, name = "user", label = "User", value = query.getOrDefault("user", ""), placeholder = "All")
    @template.frame.select(frame = frame, name = "team", label = "Team", options = view.teams(), value = query.getOrDefault("team", ""), labels = Map.of("", "All"))
    <button>Show</button>
  </form>
  @if(total.calls() == 0)
    @template.frame.empty(title = "No calls in this range", next = "Choose a longer time or fewer filters. A call shows here a few seconds after it ends.")
  @else
    <div class="stats">
      @template.metrics.stat(label = "Calls", value = Amounts.count(total.calls()), note = Amounts.about(overview.perSecond()) + " a second")
      @template.metrics.stat(label = "Median duration", value = Amounts.milliseconds(total.milliseconds(50)), note = "P99 " + Amounts.milliseconds(total.milliseconds(99)))
      @template.metrics.stat(label = "Failed", value = Amounts.share(total.calls(Figures.Kind.FAILED), total.calls()), note = Words.count(total.calls(Figures.Kind.FAILED), "call"))
      @template.metrics.stat(label = "Stopped", value = Amounts.share(total.calls(Figures.Kind.STOPPED), total.calls()), note = Words.count(total.calls(Figures.Kind.STOPPED), "call"))
      @template.metrics.stat(label = "Estimated scan", value = Amounts.bytes(total.sent().bytes()), note = total.sent().credits() == 0 ? "" : Amounts.credits(total.sent().credits()) + " credits")
    </div>
    <div class="pairs" data-charts="${view.charts()}">
      @template.metrics.chart(name = "rate", title = "Calls per second")
      @template.metrics.chart(name = "latency", title = "Duration")
      @template.metrics.chart(name = "failures", title = "Failure rate")
      @template.metrics.chart(name = "scanned", title = "Estimated scan")
    </div>
    @template.metrics.outcomes(total = total, calls = view.calls(frame.here()))
    @template.metrics.rankings(frame = frame, overview = overview)
    <p><small>Times are in UTC, and percentiles are within 3.2%. ${Report.LEAVES_OUT}</small></p>
  @endif
`)
