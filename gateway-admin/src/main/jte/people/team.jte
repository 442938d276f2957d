@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.people.TeamPages
@param Frame frame
@param TeamPages.TeamView view
!{Link here = Link.to("people", "teams", view.team().name());}
@template.frame.layout(frame = frame, title = "team:" + view.team().name(), above = @`<a href="/people/teams">← Teams</a>`, actions = @`
  @if(view.version() != null)
    @template.frame.confirm(frame = frame, action = here.then("delete"), label = "Delete", question = "Delete " + view.team().name() + "?",
        consequence = "This is refused while a server or a policy names the team.", fields = @`<input type="hidden" name="version" value="${view.version()}">`)
  @endif
`, content = @`
  @if(view.version() == null)
    <p class="notice">The configuration file declares this team, so change it there.</p>
  @endif
  <section class="card">
    @template.frame.form(frame = frame, action = here, content = @`
      <fieldset disabled="${view.version() == null}">
        @template.people.members(frame = frame, members = view.team().members(), groups = view.team().idpGroups())
      </fieldset>
      @if(view.version() != null)
        <input type="hidden" name="version" value="${frame.value("version", view.version())}">
        <div class="actions"><button class="primary">Save</button></div>
      @endif
    `)
  </section>
`)
