@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.Words
@import gg.jte.Content
@import java.util.List
@param Frame frame
@param String server
@param String tab
@param Content content
@param Content actions = null
@param boolean isVirtual = false
<%-- One tab of a server. Each person is offered the tabs that they may open. --%>
@template.frame.layout(frame = frame, title = server, above = @`<a href="/servers">← Servers</a>`, actions = actions, assets = List.of("servers.css"), content = @`
  @if(!isVirtual)
    <nav class="tabs" aria-label="${server}">
      @template.frame.tab(to = Link.to("servers", server), label = "Overview", current = tab.isEmpty())
      @for(String other : List.of("tools", "playground", "access", "credentials", "settings"))
        @if(other.equals("playground") || (other.equals("settings") ? frame.may().isAdmin() : frame.may().manages(server)))
          @template.frame.tab(to = Link.to("servers", server, other), label = Words.sentence(other), current = other.equals(tab))
        @endif
      @endfor
    </nav>
  @endif
  ${content}
`)
