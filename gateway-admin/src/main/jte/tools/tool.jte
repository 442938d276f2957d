@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.Words
@import dev.sluice.admin.console.tools.ToolPages
@import dev.sluice.admin.tools.ToolFlag
@import dev.sluice.core.json.RawJson
@import dev.sluice.core.problem.Visible
@import dev.sluice.core.registry.ToolSetting
@import java.util.List
@import java.util.Map
@param Frame frame
@param ToolPages.ToolView view
!{ToolPages.Row row = view.row(); ToolSetting setting = row.listed().setting(); var definition = row.listed().definition();}
!{var hints = Map.of("", "As the server says", "true", "Yes", "false", "No");}
@template.frame.layout(frame = frame, title = Visible.of(row.name()), above = @`<a href="/servers/${row.server()}/tools">← Tools of ${row.server()}</a>`, assets = List.of("servers.css", "usage.css"), actions = @`
  <span class="badge ${setting.enabled() ? "good" : ""}">${setting.enabled() ? "On" : "Off"}</span>
  @if(setting.enabled())
    <a class="button" href="${Link.to("servers", row.server(), "playground").with("tool", setting.exposedName()).toString()}">Try it</a>
  @endif
`, content = @`
  @for(ToolFlag flag : row.listed().flags())
    @if(flag.kind() != ToolFlag.Kind.CHANGED)<p class="notice warn">${Words.sentence(flag.message())}</p>@endif
  @endfor
  @if(view.review() != null)
    <section class="card">
      <h2>The server has changed its ${String.join(", ", view.review().changedFields())}</h2>
      <p class="quiet">A definition steers the model, so clients get the recorded one until you accept this.</p>
      @template.frame.diff(lines = view.review().diff().stream().skip(2).toList())
      @template.frame.form(frame = frame, action = Link.to("servers", row.server(), "tool", "accept").with("name", row.name()), style = "actions", content = @`
        <input type="hidden" name="reviewed" value="${view.review().version()}">
        <button class="primary">Accept the change</button>
      `)
    </section>
  @endif
  <div class="columns">
    <section class="card">
      <h2>What clients are told</h2>
      @template.servers.editor(frame = frame, draft = view.server(), action = row.link(), content = @`
        @template.frame.input(frame = frame, name = "alias", label = "Alias", value = view.shown("alias"), placeholder = row.name())
        @template.frame.textarea(frame = frame, name = "description", label = "Description", rows = 6, value = view.shown("description"), hint = "Leave it empty to use the server's.")
        <div class="row">
          @template.frame.select(frame = frame, name = "read_only", label = "Read-only", options = List.of("", "true", "false"), labels = hints, value = view.shown("read_only"))
          @template.frame.select(frame = frame, name = "destructive", label = "Destructive", options = List.of("", "true", "false"), labels = hints, value = view.shown("destructive"))
        </div>
        <small>Policies hold calls by these two, so only an admin may loosen them.</small>
        @template.frame.textarea(frame = frame, name = "users", label = "Only for", rows = 2, value = view.shown("users"), hint = "Leave it empty for all of the server's users.")
      `)
    </section>
    @if(definition != null)
      <section class="card">
        <h2>The server's definition</h2>
        <p class="prose">${definition.description().isEmpty() ? "It has no description." : Visible.of(definition.description())}</p>
        <details>
          <summary>As JSON, with your changes</summary>
          <pre>${Visible.of(Words.pretty(RawJson.of(new dev.sluice.core.catalog.Tool(setting, definition).toJson()).tree()))}</pre>
        </details>
      </section>
    @endif
  </div>
`)
