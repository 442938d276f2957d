@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.servers.Draft
@param Frame frame
@param Draft view
@template.frame.layout(frame = frame, title = view.isNew() ? "New group" : view.name(), lead = "A server joins a group in its settings, and these people get their roles on it.", above = @`<a href="/servers">← Servers</a>`, actions = @`
  @if(frame.may().isAdmin())
    @template.servers.delete(frame = frame, draft = view, action = Link.to("servers", "-", "groups", view.name(), "delete"), consequence = "Take its servers out of it first.")
  @endif
`, content = @`
  <div class="card narrow">
    @template.servers.editor(frame = frame, draft = view, action = view.isNew() ? frame.here() : Link.to("servers", "-", "groups", view.name()), content = @`@template.servers.roles(frame = frame, draft = view)`)
  </div>
`)
