@import dev.sluice.admin.config.Entry
@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.servers.FormPatch
@import dev.sluice.admin.console.servers.ServerPages
@import dev.sluice.core.registry.Server
@import java.util.List
@param Frame frame
@param ServerPages.ListView view
!{boolean isAdmin = frame.may().isAdmin(); boolean builds = view.servers().stream().anyMatch(entry -> entry.settings() != null);}
@template.frame.layout(frame = frame, title = "Servers", lead = "The MCP servers that agents reach through Sluice.", assets = List.of("servers.css"), actions = @`
  @if(isAdmin)<a class="button primary" href="/servers/-/new">Add server</a>@endif
`, content = @`
  @if(view.servers().isEmpty() && view.virtualServers().isEmpty())
    @template.frame.empty(title = "No servers yet", next = isAdmin ? "Add a Snowflake MCP server, or any remote one. Its tools stay off until you switch them on." : "Ask the team that runs Sluice for access to one.")
  @elseif(!view.servers().isEmpty())
    @template.frame.table(columns = List.of("Server", "Kind", "Consent", ""), rows = @`
      @for(Entry entry : view.servers())
        !{Server server = view.server(entry);}
        <tr>
          <td>
            <a href="/servers/${entry.name()}">${entry.name()}</a>
            @if(view.paused().contains(entry.name()))<span class="badge warn">Paused</span>@endif
            @if(entry.settings() != null)
              @if(entry.version() == null)<span class="badge">In the file</span>@endif
              <small>${server.url().getHost()}</small>
            @endif
          </td>
          <td>${server.connector().kind().equals("snowflake") ? "Snowflake" : "Remote MCP"}</td>
          <td>${server.isPerUser() ? "Each person connects" : "Not needed"}</td>
          <td><div class="actions">
            @if(entry.settings() != null)<a class="button small" href="/servers/${entry.name()}/tools">Tools</a>@endif
            @if(frame.may().isAmong(server.users()))<a class="button small" href="/servers/${entry.name()}/playground">Playground</a><a class="button small" href="/guide/${entry.name()}">How to use</a>@endif
          </div></td>
        </tr>
      @endfor
    `)
  @endif
  @if(builds || !view.virtualServers().isEmpty())
    <section>
      <div class="heading"><h2>Virtual servers</h2>@if(builds)<a class="button" href="/servers/-/virtual">Build one</a>@endif</div>
      @if(view.virtualServers().isEmpty())
        @template.frame.empty(title = "None yet", next = "Build one to put chosen tools of several servers behind one URL.")
      @else
        @template.frame.table(columns = List.of("Name", "URL", ""), rows = @`
          @for(Entry entry : view.virtualServers())
            <tr>
              <td>@if(entry.settings() != null)<a href="/servers/-/virtual/${entry.name()}">${entry.name()}</a>@else<strong>${entry.name()}</strong>@endif</td>
              <td><code>${frame.publicUrl().mcp(entry.name()).toString()}</code></td>
              <td><div class="actions">
                @if(view.registry().mount(entry.name()).filter(mount -> frame.may().isAmong(mount.users())).isPresent())
                  <a class="button small" href="/servers/${entry.name()}/playground">Playground</a><a class="button small" href="/guide/${entry.name()}">How to use</a>
                @endif
              </div></td>
            </tr>
          @endfor
        `)
      @endif
    </section>
  @endif
  @if(isAdmin || !view.groups().isEmpty())
    <section>
      <div class="heading"><h2>Groups</h2>@if(isAdmin)<a class="button" href="/servers/-/groups">New group</a>@endif</div>
      @if(view.groups().isEmpty())
        @template.frame.empty(title = "None yet", next = "Make one to give the same people their roles on several servers.")
      @else
        @template.frame.table(columns = List.of("Group", "Users", "Managers", "Approvers"), rows = @`
          @for(Entry entry : view.groups())
            <tr>
              <td><a href="/servers/-/groups/${entry.name()}">${entry.name()}</a></td>
              @for(String role : List.of("users", "managers", "approvers"))
                !{String holders = FormPatch.shown(entry.settings(), "access." + role);}
                <td>${holders.isEmpty() ? "Nobody" : holders}</td>
              @endfor
            </tr>
          @endfor
        `)
      @endif
    </section>
  @endif
`)
