@import dev.sluice.admin.config.SecretService
@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.servers.CredentialPages
@import java.util.List
@param Frame frame
@param CredentialPages.View view
<section>
  <h2>Secrets</h2>
  <p class="quiet">Encrypted, and never shown again. A secret field of this server refers to one as <code>${"$"}{secret:NAME}</code>.</p>
  @if(!view.secrets().isEmpty())
    @template.frame.table(columns = List.of("Name", ""), rows = @`
      @for(SecretService.Listed secret : view.secrets())
        <tr>
          <td><code>${secret.name()}</code></td>
          <td><div class="actions">
            @template.frame.confirm(frame = frame, action = Link.to("servers", view.server(), "secrets", "delete"), label = "Delete", style = "small danger", question = "Delete " + secret.name() + "?",
                consequence = "This is refused while the server refers to it.", fields = @`
              <input type="hidden" name="which" value="${secret.name()}">
              <input type="hidden" name="version" value="${secret.version()}">
            `)
          </div></td>
        </tr>
      @endfor
    `)
  @endif
  <details class="card" open="${frame.here().path().endsWith("/secrets")}">
    <summary>Add or replace a secret</summary>
    @template.frame.form(frame = frame, action = Link.to("servers", view.server(), "secrets"), style = "fields narrow", content = @`
      @for(SecretService.Listed secret : view.secrets())
        <input type="hidden" name="version:${secret.name()}" value="${secret.version()}">
      @endfor
      <div class="row">
        @template.frame.input(frame = frame, name = "secret", label = "Name", required = true)
        @template.frame.input(frame = frame, name = "value", label = "Value", type = "password", required = true)
      </div>
      <div class="actions"><button class="primary">Store secret</button></div>
    `)
  </details>
</section>
