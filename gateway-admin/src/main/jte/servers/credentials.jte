@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.servers.CredentialPages
@import java.util.List
@param Frame frame
@param CredentialPages.View view
!{String name = view.server(); boolean isAdmin = frame.may().isAdmin();}
@template.servers.page(frame = frame, server = name, tab = "credentials", actions = @`
  @if(isAdmin)
    @template.frame.confirm(frame = frame, action = Link.to("servers", name, "revoke"), label = "Revoke all tokens", question = "Revoke all tokens of " + name + "?",
        consequence = "Every connection and override ends at once, and everybody must connect again. This cannot be undone.")
  @endif
`, content = @`
  <section>
    <h2>Connections</h2>
    @if(view.connections().items().isEmpty())
      @template.frame.empty(title = "Nobody has connected", next = "On a server with OAuth, each user connects from Home, or by the link that their agent gives them.")
    @else
      @template.frame.table(columns = List.of("User", "Upstream user", "Role", "Connected", ""), rows = @`
        @for(var connection : view.connections().items())
          <tr>
            <td>${connection.user().name()}</td>
            <td>${connection.login().user()}</td>
            <td>${connection.login().role()}</td>
            <td>@template.frame.time(at = connection.connectedAt())</td>
            <td><div class="actions">
              @if(isAdmin)
                @template.frame.confirm(frame = frame, action = Link.to("servers", name, "disconnect"), label = "Disconnect", style = "small danger", question = "Disconnect " + connection.user().name() + "?",
                    consequence = "They can connect again while they have access.", fields = @`<input type="hidden" name="whose" value="${connection.user().name()}">`)
              @endif
            </div></td>
          </tr>
        @endfor
      `)
    @endif
    @template.frame.paging(frame = frame, next = view.connections().next())
  </section>
  @template.servers.overrides(frame = frame, view = view)
  @if(isAdmin)@template.servers.secrets(frame = frame, view = view)@endif
`)
