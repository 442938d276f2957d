@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.service.Slice
@import dev.sluice.admin.users.UserService
@import java.util.List
@param Frame frame
@param Slice<UserService.Listed> view
@template.people.page(frame = frame, tab = "users", content = @`
  <form class="filters" action="/people">
    @template.frame.input(frame = frame, name = "find", label = "Name", type = "search", value = frame.here().query().getOrDefault("find", ""))
    <button>Find</button>
  </form>
  @if(view.items().isEmpty())
    @template.frame.empty(title = "Nobody matches", next = "Try part of the address. People show here once they have signed in or been given a token.")
  @else
    @template.frame.table(columns = List.of("User", "Teams", "Status"), rows = @`
      @for(UserService.Listed user : view.items())
        <tr>
          <td><a href="${Link.to("people", "users", user.name()).toString()}">${user.name()}</a></td>
          <td>${user.teams().isEmpty() ? "–" : String.join(", ", user.teams())}</td>
          <td>@template.people.state(profile = user.profile())</td>
        </tr>
      @endfor
    `)
  @endif
  @template.frame.paging(frame = frame, next = view.next())
`)
