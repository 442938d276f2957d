@import dev.sluice.admin.console.Frame
@param Frame frame
@param boolean snowflake
<aside class="card">
  <h2>Redirect URI</h2>
  <p class="quiet">For OAuth, register this ${snowflake ? "as OAUTH_REDIRECT_URI of a custom security integration in Snowflake" : "with the server's authorization server"}.</p>
  @template.frame.copy(text = frame.publicUrl().oauthCallback().toString())
  @if(snowflake)
    <p class="quiet">Then read the client's id and secret with:</p>
    @template.frame.copy(text = "SELECT SYSTEM$SHOW_OAUTH_CLIENT_SECRETS('INTEGRATION_NAME');")
  @endif
</aside>
