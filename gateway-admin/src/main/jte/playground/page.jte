@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.playground.PlaygroundPages
@import dev.sluice.core.problem.Visible
@import tools.jackson.databind.JsonNode
@param Frame frame
@param PlaygroundPages.View view
!{PlaygroundPages.Menu menu = view.menu(); String server = menu.mount().name();}
@template.servers.page(frame = frame, server = server, tab = "playground", isVirtual = menu.mount() instanceof dev.sluice.core.registry.VirtualServer, content = @`
  @for(String source : menu.unconnected().keySet())
    @template.frame.empty(title = "Connect to " + source, next = "Its tools run under your own login. Connect once, and come back here.",
        action = @`<a class="button primary" href="${menu.unconnected().get(source).toString()}">Connect</a>`)
  @endfor
  @if(!menu.isUser())
    @template.frame.empty(title = "You are not among its users", next = "The playground runs tools as you. A manager of this server can add you, under Access.")
  @elseif(menu.tools().isEmpty() && menu.unconnected().isEmpty())
    @template.frame.empty(title = "No tools are on for you", next = "A manager of this server can switch some on, under Tools.")
  @elseif(!menu.tools().isEmpty())
    <div class="playground">
      <nav aria-label="Tools">
        @for(JsonNode tool : menu.tools())
          !{String name = tool.path("name").asString("");}
          @template.frame.tab(to = menu.link(name), label = Visible.of(name), current = name.equals(view.name()))
        @endfor
        @for(String name : menu.off())
          <a role="link" aria-disabled="true">${Visible.of(name)} <span class="badge">Off</span></a>
        @endfor
      </nav>
      <div class="stack">
        @if(view.tool() == null)
          @template.frame.empty(title = "This tool cannot be run", next = "It is off, or is not offered to you. Choose another.")
        @else
          @template.playground.form(frame = frame, view = view)
        @endif
        @if(view.reply() != null)@template.playground.reply(reply = view.reply())@endif
      </div>
    </div>
  @endif
`)
