@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.guide.ClientApp
@import dev.sluice.admin.console.guide.GuidePage
@import dev.sluice.core.config.Values
@import java.util.List
@param Frame frame
@param GuidePage.View view
!{ClientApp.Recipe recipe = view.recipe();}
@template.frame.layout(frame = frame, title = "How to use " + view.server(), assets = List.of("personal.css"), above = @`<a href="/">← Home</a>`, content = @`
  <section class="card">
    <h2>URL</h2>
    @template.frame.copy(text = view.url().toString())
    <p class="quiet">It works in any MCP client that speaks Streamable HTTP.</p>
  </section>
  <section class="card">
    <nav class="tabs" aria-label="Clients">
      @for(ClientApp client : ClientApp.values())
        @template.frame.tab(to = frame.here().with("client", Values.label(client)), label = client.title(), current = client == view.client())
      @endfor
    </nav>
    <nav class="either" aria-label="Credential">
      @template.frame.tab(to = frame.here().with("by", null), label = "Sign in", current = !view.byToken())
      @template.frame.tab(to = frame.here().with("by", "token"), label = "Use a token", current = view.byToken())
    </nav>
    <p>${recipe.advice()} @if(view.byToken())<a href="/#tokens">Create a token</a>@endif</p>
    <div class="snippet">@template.frame.copy(text = recipe.snippet())</div>
  </section>
`)
