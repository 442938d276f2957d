@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.tokens.TokenService
@import dev.sluice.core.problem.Visible
@import java.util.List
@import java.util.Map
@param Frame frame
@param List<TokenService.Listed> tokens
@param Link owner
@param boolean creates
<section id="tokens">
  <h2>Tokens</h2>
  @if(!tokens.isEmpty())
    @template.frame.table(columns = List.of("Name", "For", "Last used", "Expires", ""), rows = @`
      @for(TokenService.Listed listed : tokens)
        !{var token = listed.token();}
        <tr>
          <td><strong>${Visible.of(token.name())}</strong>@if(listed.issuedBy() != null && !listed.issuedBy().equals(token.owner().name()))<small>issued by ${listed.issuedBy()}</small>@endif</td>
          <td>${token.scope().name()}</td>
          <td>@if(token.lastUsedAt() == null)Never@else@template.frame.time(at = token.lastUsedAt())@endif</td>
          <td>@template.frame.time(at = token.expiresAt())</td>
          <td><div class="actions">
            @template.frame.confirm(frame = frame, action = owner.then("tokens", token.id(), "revoke"), label = "Revoke", style = "small danger",
                question = "Revoke " + Visible.of(token.name()) + "?", consequence = "Whatever uses it is refused from its next call. This cannot be undone.")
          </div></td>
        </tr>
      @endfor
    `)
  @elseif(!creates)
    <p class="card quiet">None. People create their own on Home.</p>
  @endif
  @if(creates)
    <div class="card">
      <p class="quiet">A token is for a script, or a client that cannot sign in. It is shown once.</p>
      @template.frame.form(frame = frame, action = owner.then("tokens"), style = "filters", content = @`
        @template.frame.input(frame = frame, name = "name", label = "Name", placeholder = "laptop", required = true)
        @template.frame.select(frame = frame, name = "scope", label = "For", options = List.of("mcp", "api"), labels = Map.of("mcp", "Calling tools", "api", "The admin API"))
        @template.frame.select(frame = frame, name = "expires", label = "Lasts", value = "90d", options = List.of("1d", "7d", "30d", "90d", "365d"),
            labels = Map.of("1d", "1 day", "7d", "7 days", "30d", "30 days", "90d", "90 days", "365d", "1 year"))
        <button class="primary">Create token</button>
      `)
    </div>
  @endif
</section>
