@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.metrics.MetricsPages
@param Frame frame
<nav class="tabs" aria-label="Metrics">
  @template.frame.tab(to = MetricsPages.OVERVIEW, label = "Overview", current = frame.here().path().equals(MetricsPages.OVERVIEW.path()))
  @template.frame.tab(to = MetricsPages.REPORT, label = "Monthly report", current = frame.here().path().equals(MetricsPages.REPORT.path()))
</nav>
