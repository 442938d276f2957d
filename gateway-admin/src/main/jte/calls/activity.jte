@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.calls.ActivityPages
@import dev.sluice.core.activity.ActivityLog
@import dev.sluice.core.problem.Visible
@import java.util.List
@import java.util.Map
@param Frame frame
@param ActivityPages.ListView view
!{Map<String, String> query = frame.here().query();}
@template.frame.layout(frame = frame, title = "Activity", lead = "Who changed what, newest first.", content = @`
  <form class="filters" action="/activity">
    @template.frame.input(frame = frame, name = "actor", label = "Who", value = query.getOrDefault("actor", ""))
    @template.frame.input(frame = frame, name = "action", label = "Action", value = query.getOrDefault("action", ""), placeholder = "server.update")
    @template.frame.input(frame = frame, name = "subject", label = "Subject", value = query.getOrDefault("subject", ""))
    @template.frame.select(frame = frame, name = "server", label = "Server", options = view.servers(), value = query.getOrDefault("server", ""), labels = Map.of("", "All"))
    <div class="actions"><button class="primary">Filter</button><button formaction="/activity.csv">Export CSV</button></div>
  </form>
  @if(view.entries().items().isEmpty())
    @template.frame.empty(title = "No changes", next = "None match. Changes to servers, policies and tokens show here as they are made.")
  @else
    @template.frame.table(columns = List.of("Action", "Subject", "Who", "When"), rows = @`
      @for(ActivityLog.Entry entry : view.entries().items())
        <tr>
          <td><a href="/activity/${entry.id()}">${entry.activity().action()}</a></td>
          <td>${Visible.of(entry.activity().subject())}</td>
          <td>${entry.actor().name()}<small>via ${Visible.of(entry.actor().via())}</small></td>
          <td>@template.frame.time(at = entry.at())</td>
        </tr>
      @endfor
    `)
  @endif
  @template.frame.paging(frame = frame, next = view.entries().next())
`)
