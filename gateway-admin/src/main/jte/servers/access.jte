@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.servers.Draft
@param Frame frame
@param Draft view
@template.servers.page(frame = frame, server = view.name(), tab = "access", content = @`
  <div class="card narrow">
    <h2>Collaborators</h2>
    @if(!view.shown("group").isEmpty())
      <p class="notice">The people of the group ${view.shown("group")} have their roles here too.</p>
    @endif
    @template.servers.editor(frame = frame, draft = view, action = Link.to("servers", view.name(), "access"), content = @`@template.servers.roles(frame = frame, draft = view)`)
  </div>
`)
