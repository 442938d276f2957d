@import dev.sluice.admin.connections.OverrideService
@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.servers.AuthForm
@import dev.sluice.admin.console.servers.CredentialPages
@import dev.sluice.core.json.Json
@import java.util.List
@param Frame frame
@param CredentialPages.View view
<section>
  <h2>Overrides</h2>
  <p class="quiet">One person's or one account's own credential. It wins over the server's, and gives no access by itself.</p>
  @if(!view.overrides().isEmpty())
    @template.frame.table(columns = List.of("For", "Credential", "Set", ""), rows = @`
      @for(OverrideService.Summary override : view.overrides())
        <tr>
          <td>${override.user()} @if(override.revoked())<span class="badge bad">Revoked</span>@endif</td>
          <td>${AuthForm.LABELS.getOrDefault(override.type(), override.type())}<small>${override.login().user()}</small></td>
          <td>@if(override.setAt() == null)<span class="badge">Read-only: in the server's entry</span>@else @template.frame.time(at = override.setAt())@endif</td>
          <td><div class="actions">
            @if(override.version() != null)
              @template.frame.confirm(frame = frame, action = Link.to("servers", view.server(), "overrides", "delete"), label = "Delete", style = "small danger", question = "Delete the override for " + override.user() + "?",
                  consequence = "The server's own credential applies to them again.", fields = @`<input type="hidden" name="whose" value="${override.user()}">`)
            @endif
          </div></td>
        </tr>
      @endfor
    `)
  @endif
  <details class="card" open="${frame.here().path().endsWith("/overrides")}">
    <summary>Add or replace an override</summary>
    @template.frame.form(frame = frame, action = Link.to("servers", view.server(), "overrides"), style = "fields narrow", content = @`
      @for(OverrideService.Summary override : view.overrides())
        @if(override.version() != null)<input type="hidden" name="version:${override.user()}" value="${override.version()}">@endif
      @endfor
      @template.frame.input(frame = frame, name = "user", label = "For", required = true, hint = "An email address, or account:NAME.")
      @template.servers.auth(frame = frame, form = view.auth(), settings = Json.object())
      <div class="actions"><button class="primary">Store override</button></div>
    `)
  </details>
</section>
