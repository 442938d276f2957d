@import dev.sluice.admin.config.Entry
@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.service.Slice
@import java.util.List
@param Frame frame
@param Slice<Entry> view
@template.people.page(frame = frame, tab = "accounts", content = @`
  @if(view.items().isEmpty())
    @template.frame.empty(title = "No virtual accounts yet", next = "An account stands for a job or a service. Create one below, and give it access as account:NAME.")
  @else
    @template.frame.table(columns = List.of("Account", "Declared in"), rows = @`
      @for(Entry account : view.items())
        <tr>
          <td><a href="${Link.to("people", "accounts", account.name()).toString()}">account:${account.name()}</a></td>
          <td>${account.version() == null ? "The configuration file" : "The console or the API"}</td>
        </tr>
      @endfor
    `)
  @endif
  @template.frame.paging(frame = frame, next = view.next())
  <section class="card">
    <h2>New account</h2>
    @template.frame.form(frame = frame, action = Link.to("people", "accounts"), content = @`
      @template.frame.input(frame = frame, name = "name", label = "Name", placeholder = "nightly-report", required = true)
      <div class="actions"><button class="primary">Create account</button></div>
    `)
  </section>
`)
