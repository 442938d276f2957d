@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.servers.SettingsPages
@import java.util.List
@param Frame frame
@param SettingsPages.View view
!{Link here = Link.to("servers", "-", "new");}
@template.frame.layout(frame = frame, title = "Add server", above = @`<a href="/servers">← Servers</a>`, assets = List.of("servers.css"), content = @`
  <nav class="tabs" aria-label="Kind of server">
    @template.frame.tab(to = here, label = "Snowflake", current = view.fromParts())
    @template.frame.tab(to = here.with("kind", "remote"), label = "Any server, by URL", current = !view.fromParts())
  </nav>
  <div class="with-aside">
    <div class="card">
      @template.servers.editor(frame = frame, draft = view.draft(), action = frame.here(), content = @`
        @template.servers.upstream(frame = frame, view = view)
        @template.frame.textarea(frame = frame, name = "access.users", label = "Users", rows = 2, value = frame.user().name(), hint = "Who may call its tools: email addresses, team:NAME or account:NAME.")
      `)
    </div>
    @template.servers.redirect(frame = frame, snowflake = view.fromParts())
  </div>
`)
