@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.Words
@import dev.sluice.admin.console.servers.ServerPages
@import dev.sluice.admin.snowflake.AccountProbe
@import dev.sluice.core.pause.PauseStore
@import dev.sluice.core.registry.Server
@import java.util.List
@import java.util.Map
@param Frame frame
@param ServerPages.Overview view
!{Server server = view.server(); String name = server.name(); boolean manages = frame.may().manages(name);}
@template.servers.page(frame = frame, server = name, tab = "", actions = @`
  @if(manages && server.connector().kind().equals("snowflake"))
    @template.frame.form(frame = frame, action = Link.to("servers", name, "check"), style = "inline", content = @`<button>Check connection</button>`)
  @endif
  @if(manages && !view.isPaused())
    @template.frame.confirm(frame = frame, action = Link.to("servers", name, "pause"), label = "Pause", question = "Pause " + name + "?",
        consequence = "Calls under way are stopped, unused approvals end, and new calls are refused until an admin resumes it.",
        fields = @`@template.frame.input(frame = frame, name = "reason", label = "Reason")`)
  @endif
`, content = @`
  @for(PauseStore.Entry entry : view.pauses())
    <div class="notice warn heading">
      <p>${entry.by()} paused ${entry.pause().describe()} @template.frame.time(at = entry.at()). ${entry.reason()}</p>
      @if(frame.may().isAdmin())
        @template.frame.form(frame = frame, action = Link.to("servers", name, "resume"), style = "inline", content = @`
          @if(entry.pause().tool() != null)<input type="hidden" name="tool" value="${entry.pause().tool()}">@endif
          @if(entry.pause().user() != null)<input type="hidden" name="user" value="${entry.pause().user()}">@endif
          <button class="small">Resume</button>
        `)
      @endif
    </div>
  @endfor
  @if(!view.checks().isEmpty())
    <section class="card">
      <h2>Connection check</h2>
      @for(AccountProbe.Check check : view.checks())
        <div class="finding">
          <span class="badge ${check.status() == AccountProbe.Status.PASS ? "good" : check.status() == AccountProbe.Status.FAIL ? "bad" : ""}">${Words.label(check.status())}</span>
          <div class="stack">
            <p><strong>${check.name()}</strong><small>${check.cause()}</small></p>
            @if(!check.sql().isEmpty())@template.frame.copy(text = String.join(";\n", check.sql()) + ";")@endif
          </div>
        </div>
      @endfor
    </section>
  @endif
  <div class="columns">
    <section class="card">
      <h2>URL for clients</h2>
      @template.frame.copy(text = frame.publicUrl().mcp(name).toString())
      @if(view.isUser())
        <div class="actions">
          <a class="button" href="/servers/${name}/playground">Try its tools</a>
          @if(server.isPerUser())<a class="button" href="${frame.publicUrl().connect(name, frame.user().id()).toString()}">Connect</a>@endif
        </div>
      @else
        <p class="quiet">You are not among its users, so you cannot call its tools.</p>
      @endif
    </section>
    @if(manages)
      <section class="card">
        <h2>Setup</h2>
        <dl class="facts">
          <dt>Upstream</dt><dd>${server.url().getHost()}</dd>
          @for(var role : List.of(Map.entry("Users", server.users()), Map.entry("Managers", server.access().managers()), Map.entry("Approvers", server.access().approvers())))
            <dt>${role.getKey()}</dt><dd>${role.getValue().isEmpty() ? "Nobody" : String.join(", ", role.getValue().written())}</dd>
          @endfor
        </dl>
        <p><a href="/calls?server=${name}">Calls</a> · <a href="/metrics-overview?server=${name}">Metrics</a> · <a href="/activity?server=${name}">Activity</a> · <a href="/policies/explain">Try a call</a></p>
      </section>
    @endif
  </div>
`)
