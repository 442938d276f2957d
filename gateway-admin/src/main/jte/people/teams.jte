@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.Words
@import dev.sluice.core.identity.Directory
@import dev.sluice.core.problem.Visible
@import java.util.List
@param Frame frame
@param List<Directory.Team> view
@template.people.page(frame = frame, tab = "teams", content = @`
  @if(view.isEmpty())
    @template.frame.empty(title = "No teams yet", next = "Create one below. Then give it access, a limit or a budget as team:NAME.")
  @else
    @template.frame.table(columns = List.of("Team", "Members", "Groups"), rows = @`
      @for(Directory.Team team : view)
        <tr>
          <td><a href="${Link.to("people", "teams", team.name()).toString()}">${team.name()}</a></td>
          <td>${Words.count(team.members().size(), "named member")}</td>
          <td>${team.idpGroups().isEmpty() ? "–" : Visible.of(String.join(", ", team.idpGroups()))}</td>
        </tr>
      @endfor
    `)
  @endif
  <section class="card">
    <h2>New team</h2>
    @template.frame.form(frame = frame, action = Link.to("people", "teams"), content = @`
      @template.frame.input(frame = frame, name = "name", label = "Name", placeholder = "analysts", required = true)
      @template.people.members(frame = frame, members = List.of(), groups = List.of())
      <div class="actions"><button class="primary">Create team</button></div>
    `)
  </section>
`)
