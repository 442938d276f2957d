@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.tools.ToolPages
@import dev.sluice.core.problem.Excerpt
@import dev.sluice.core.problem.Visible
@import dev.sluice.core.registry.ToolSetting
@param Frame frame
@param ToolPages.ListView view
!{String name = view.server().name(); boolean locked = view.server().isInFile();}
@template.servers.page(frame = frame, server = name, tab = "tools", actions = @`
  @if(view.connect() != null)<a class="button" href="${view.connect().toString()}">Connect</a>@endif
  @template.frame.form(frame = frame, action = Link.to("servers", name, "tools", "refresh"), style = "inline", content = @`<button id="refresh" class="${view.rows().items().isEmpty() ? "primary" : null}">Refresh tools</button>`)
`, content = @`
  @if(locked)
    <p class="notice">The configuration file declares this server, so its tools are read-only here. You can still accept a changed definition.</p>
  @endif
  @if(view.rows().items().isEmpty())
    @template.frame.empty(title = "No tools yet", next = view.connect() == null ? "Refresh, to ask the server which tools it has." : "This server lists its tools for a person's own login. Connect, and then refresh.")
  @else
    @template.frame.form(frame = frame, action = Link.to("servers", name, "tools").with("cursor", frame.here().query().get("cursor")), style = "stack switches", content = @`
      @if(!locked)
        <input type="hidden" name="version" value="${view.server().version()}">
        <div class="actions bulk">
          <label class="check"><input type="checkbox" data-check-all> Select all</label>
          <button class="small" name="on">Switch on</button>
          <button class="small" name="off">Switch off</button>
        </div>
      @endif
      <table aria-label="Tools">
        <tbody>
          @for(ToolPages.Row row : view.rows().items())
            !{ToolSetting setting = row.listed().setting();}
            <tr>
              @if(!locked)<td><input type="checkbox" name="pick:${row.name()}" checked="${!frame.value("pick:" + row.name(), "").isEmpty()}" aria-label="Select ${row.name()}"></td>@endif
              <td class="about">
                <a href="${row.link().toString()}">${Visible.of(row.name())}</a>
                @if(!setting.exposedName().equals(row.name()))<span class="quiet">as ${setting.exposedName()}</span>@endif
                @template.tools.badges(row = row)
                <small>${Visible.of(Excerpt.cut(row.description(), 200))}</small>
                @if(!Visible.of(row.description()).equals(row.description()))<span class="badge warn">Hidden characters</span>@endif
              </td>
              <td><button id="${row.anchor()}" role="switch" aria-checked="${String.valueOf(setting.enabled())}" aria-label="${row.name()}" name="${setting.enabled() ? "off" : "on"}" value="${row.name()}" disabled="${locked}"></button></td>
            </tr>
          @endfor
        </tbody>
      </table>
    `)
    @template.frame.paging(frame = frame, next = view.rows().next())
  @endif
  @template.frame.form(frame = frame, action = Link.to("servers", name, "tools", "default"), style = "card default", content = @`
    <input type="hidden" name="version" value="${view.server().version()}">
    <p><strong>Switch new tools on</strong><small>Applies to every tool that has no setting of its own, now and when the server adds one.</small></p>
    <button role="switch" aria-checked="${String.valueOf(view.newToolsOn())}" aria-label="Switch new tools on" name="new_tools" value="${view.newToolsOn() ? "disabled" : "enabled"}" disabled="${locked}"></button>
  `)
`)
