@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Words
@import dev.sluice.admin.console.metrics.MetricsPages
@import dev.sluice.admin.usage.Report
@import java.util.List
@param Frame frame
@param MetricsPages.ReportView view
!{Report report = view.report();}
@template.frame.layout(frame = frame, title = "Metrics", lead = MetricsPages.scope(report.filter(), frame.may()), assets = List.of("usage.css"), content = @`
  @template.metrics.tabs(frame = frame)
  <form class="filters short" action="${MetricsPages.REPORT.path()}">
    @template.frame.select(frame = frame, name = "month", label = "Month, in UTC", options = view.months(), value = report.month().toString())
    <button>Show</button>
    <button formaction="${MetricsPages.REPORT.path()}.csv">Export CSV</button>
  </form>
  @if(report.lines().isEmpty())
    @template.frame.empty(title = "No calls in this month", next = "Choose another month.")
  @else
    @template.frame.table(columns = List.of("Team", "#Calls sent", "#Est. scan", "#Est. credits", "#Est. cost"), rows = @`
      @for(Report.Line line : report.lines())
        <tr>
          <td>${line.teams().isEmpty() ? "No team" : String.join(" + ", line.teams())}<small>${Words.count(line.people(), "caller")}</small></td>
          @template.metrics.line(report = report, sums = line.sums())
        </tr>
      @endfor
      <tr class="total">
        <td>Total</td>
        @template.metrics.line(report = report, sums = report.total())
      </tr>
    `)
  @endif
  <section class="card">
    <h2>How to read this</h2>
    <p>${Report.LEAVES_OUT}</p>
    @if(report.creditPrice() == null)
      <p>To see costs, set <code>credit_price</code> in the configuration file to what you pay for a credit.</p>
    @else
      <p>A credit is priced at ${report.creditPrice().toPlainString()}, the <code>credit_price</code> of today.</p>
    @endif
    <p>Calls by somebody who was in several teams are on a line of those teams together, so the lines add up to the total.</p>
  </section>
`)
