@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.auth.grant.ClientGrant
@import dev.sluice.core.problem.Visible
@import java.util.List
@param Frame frame
@param List<ClientGrant> clients
@param Link owner
<section>
  <h2>Signed-in clients</h2>
  @if(clients.isEmpty())
    <p class="card quiet">None. A client shows here once it has been given a server's URL and has signed in.</p>
  @else
    @template.frame.table(columns = List.of("Client", "Server", "Signed in", "Expires", ""), rows = @`
      @for(ClientGrant client : clients)
        <tr>
          <td><strong>${Visible.of(client.clientName())}</strong></td>
          <td>${client.server()}</td>
          <td>@template.frame.time(at = client.createdAt())</td>
          <td>@template.frame.time(at = client.expiresAt())</td>
          <td><div class="actions">
            @template.frame.confirm(frame = frame, action = owner.then("clients", client.id(), "revoke"), label = "Sign out", style = "small danger",
                question = "Sign " + Visible.of(client.clientName()) + " out?", consequence = "Its next call is refused, until it signs in again.")
          </div></td>
        </tr>
      @endfor
    `)
  @endif
</section>
