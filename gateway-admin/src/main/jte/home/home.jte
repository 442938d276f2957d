@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.home.HomePages
@import dev.sluice.core.registry.Mount
@import dev.sluice.core.registry.VirtualServer
@import dev.sluice.policy.budget.Balance
@import dev.sluice.policy.budget.Balances
@import java.util.List
@param Frame frame
@param HomePages.View view
@template.frame.layout(frame = frame, title = "Home", lead = "What your agents can reach, and as whom.", assets = List.of("personal.css"), content = @`
  <section>
    <h2>My servers</h2>
    @if(!view.servers().isEmpty())
      <div class="tiles">
        @for(Mount server : view.servers())
          <div class="card">
            <div class="heading">
              <h3>${server.name()} @if(server instanceof VirtualServer)<span class="badge">Virtual</span>@endif</h3>
              <a class="button small" href="${Link.to("guide", server.name()).toString()}" aria-label="How to use ${server.name()}">How to use</a>
            </div>
            @template.frame.copy(text = frame.publicUrl().mcp(server.name()).toString())
          </div>
        @endfor
      </div>
    @elseif(frame.may().isAdmin())
      @template.frame.empty(title = "No server is open to you", next = "Add a server, or name yourself among the users of one.", action = @`<a class="button primary" href="/servers">Go to Servers</a>`)
    @else
      @template.frame.empty(title = "No server is open to you", next = "Ask the team that runs Sluice to give " + frame.user().name() + " access.")
    @endif
  </section>
  @if(!view.consents().isEmpty())
    @template.home.connections(frame = frame, consents = view.consents())
  @endif
  @if(!view.budgets().isEmpty())
    <section>
      <h2>My budget</h2>
      <div class="tiles stats">
        @for(Balance balance : view.budgets())
          <div class="card budget">
            <small>${balance.budget().name()} · ${Balances.whose(balance)}</small>
            <strong>${balance.budget().measure().describe(balance.left())} left</strong>
            <meter max="${balance.allowed()}" value="${balance.left()}" aria-label="Left of ${balance.budget().name()}"></meter>
            <small>of ${balance.budget().measure().describe(balance.allowed())}, resets @template.frame.time(at = balance.period().end().toInstant())</small>
          </div>
        @endfor
      </div>
    </section>
  @endif
  <section>
    <div class="heading"><h2>My requests</h2><a href="/approvals?status=all">History</a></div>
    @if(view.requests().isEmpty())
      <p class="card quiet">None is open. If a call of yours needs approval, it shows here.</p>
    @else
      @template.approvals.requests(requests = view.requests())
    @endif
  </section>
  @template.home.clients(frame = frame, clients = view.clients(), owner = Link.to("me"))
  @template.home.tokens(frame = frame, tokens = view.tokens(), owner = Link.to("me"), creates = true)
`)
