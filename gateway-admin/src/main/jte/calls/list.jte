@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.calls.CallPages
@import dev.sluice.admin.console.metrics.Amounts
@import dev.sluice.admin.console.metrics.CallWords
@import dev.sluice.core.log.LoggedCall
@import dev.sluice.core.problem.Visible
@import java.util.List
@import java.util.Map
@param Frame frame
@param CallPages.ListView view
!{Map<String, String> query = frame.here().query();}
@template.frame.layout(frame = frame, title = "Calls", lead = view.ownOnly() ? "Your own calls. Choose a server that you manage to see everybody's." : "Every tool call, newest first. Results are never stored.", assets = List.of("usage.css"), content = @`
  <form class="search" action="/calls">
    @template.frame.input(frame = frame, name = "user", label = "User", value = query.getOrDefault("user", ""))
    @template.frame.select(frame = frame, name = "server", label = "Server", options = view.servers(), value = query.getOrDefault("server", ""), labels = Map.of("", "All"))
    @template.frame.input(frame = frame, name = "tool", label = "Tool", value = query.getOrDefault("tool", ""))
    @template.frame.select(frame = frame, name = "outcome", label = "Outcome", options = CallPages.OUTCOMES, value = query.getOrDefault("outcome", ""), labels = CallPages.OUTCOME_LABELS)
    @template.frame.input(frame = frame, name = "since", label = "Since", value = query.getOrDefault("since", ""), placeholder = "2h, or 2027-01-30")
    @template.frame.input(frame = frame, name = "until", label = "Until", value = query.getOrDefault("until", ""), placeholder = "Now")
    @template.frame.input(frame = frame, name = "table", label = "Table", value = query.getOrDefault("table", ""), placeholder = "SALES.ORDERS")
    <div class="actions"><button class="primary">Filter</button><button formaction="/calls.csv">Export CSV</button></div>
  </form>
  @if(view.calls().items().isEmpty())
    @template.frame.empty(title = "No calls", next = query.isEmpty() ? "Calls show here as soon as a client makes them. A server's page says how to add it to a client." : "None match. Try fewer filters.")
  @else
    @template.frame.table(columns = List.of("Call", "Caller", "Outcome", "#Duration", "When"), rows = @`
      @for(LoggedCall call : view.calls().items())
        <tr>
          <td><a href="${CallWords.link(call.id()).toString()}">${call.entry().server()} / ${Visible.of(call.entry().tool())}</a><small class="gist mono">${CallWords.gist(call)}</small></td>
          <td>${call.entry().caller().name()}</td>
          <td>@template.calls.outcome(call = call)</td>
          <td class="number">${Amounts.duration(call.ending().duration())}</td>
          <td>@template.frame.time(at = call.at())</td>
        </tr>
      @endfor
    `)
  @endif
  @template.frame.paging(frame = frame, next = view.calls().next())
`)
