@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.servers.Draft
@import dev.sluice.admin.console.servers.VirtualServerPages
@import dev.sluice.core.problem.Visible
@import java.util.List
@param Frame frame
@param VirtualServerPages.View view
!{Draft draft = view.draft();}
@template.frame.layout(frame = frame, title = draft.isNew() ? "Build a virtual server" : draft.name(), lead = "Chosen tools of several servers behind one URL. Each source's policies still apply.", above = @`<a href="/servers">← Servers</a>`, assets = List.of("servers.css"), actions = @`
  @template.servers.delete(frame = frame, draft = draft, action = Link.to("servers", "-", "virtual", draft.name(), "delete"), consequence = "Its URL stops working. Its sources stay as they are.")
`, content = @`
  @if(view.choices().isEmpty())
    @template.frame.empty(title = "No tools to pick", next = "Switch on a tool of a server that you manage, and come back.")
  @else
    <div class="card narrow">
      @template.servers.editor(frame = frame, draft = draft, action = draft.isNew() ? frame.here() : Link.to("servers", "-", "virtual", draft.name()), content = @`
        @template.frame.textarea(frame = frame, name = "access.users", label = "Users", rows = 2, value = draft.shown("access.users"), hint = "Email addresses, team:NAME or account:NAME. They need no access to the sources.")
        @for(String server : view.choices().keySet())
          <fieldset class="picks">
            <legend>${server}</legend>
            @for(VirtualServerPages.Choice choice : view.choices().get(server))
              <div>
                @template.frame.checkbox(frame = frame, name = "pick:" + choice.reference(), label = Visible.of(choice.tool().exposedName()) + (choice.tool().enabled() ? "" : " (off at its source)"), checked = !choice.names().isEmpty())
                <input name="as:${choice.reference()}" value="${frame.value("as:" + choice.reference(), choice.aliases())}" placeholder="Alias, if any" aria-label="Alias for ${choice.reference()}" autocomplete="off" autocapitalize="off">
              </div>
            @endfor
          </fieldset>
        @endfor
      `)
    </div>
  @endif
`)
