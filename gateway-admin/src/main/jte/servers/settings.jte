@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.servers.SettingsPages
@param Frame frame
@param SettingsPages.View view
!{String name = view.draft().name();}
@template.servers.page(frame = frame, server = name, tab = "settings", actions = @`
  @template.servers.delete(frame = frame, draft = view.draft(), action = Link.to("servers", name, "delete"), consequence = "Its URL stops working, and its connections, overrides and secrets are deleted. Its calls stay in the log.")
`, content = @`
  <div class="with-aside">
    <div class="card">
      @template.servers.editor(frame = frame, draft = view.draft(), action = Link.to("servers", name, "settings"), content = @`@template.servers.upstream(frame = frame, view = view)`)
    </div>
    @template.servers.redirect(frame = frame, snowflake = false)
  </div>
`)
