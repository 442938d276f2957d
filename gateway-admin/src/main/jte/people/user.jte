@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.people.UserPages
@import dev.sluice.auth.user.Profile
@import dev.sluice.core.problem.Visible
@param Frame frame
@param UserPages.Person view
!{Profile profile = view.user().profile();}
!{Link here = Link.to("people", "users", view.user().name());}
@template.frame.layout(frame = frame, title = view.user().name(), above = @`<a href="/people">← Users</a>`, actions = @`
  @if(profile.deactivatedAt() != null)
    @template.frame.form(frame = frame, action = here.then("reactivate"), style = "inline", content = @`<button class="primary">Reactivate</button>`)
  @elseif(!profile.user().id().equals(frame.user().id()))
    @template.frame.confirm(frame = frame, action = here.then("deactivate"), label = "Deactivate", question = "Deactivate " + view.user().name() + "?",
        consequence = "Their tokens, clients, connections and approvals end at once. Reactivating brings none of these back.")
  @endif
`, content = @`
  <dl class="card facts">
    <dt>Status</dt><dd>@template.people.state(profile = profile)</dd>
    <dt>Teams</dt><dd>${view.user().teams().isEmpty() ? "None" : String.join(", ", view.user().teams())}</dd>
    @if(profile.issuer() != null)
      <dt>Signs in at</dt><dd>${profile.issuer()}</dd>
      <dt>Groups there</dt><dd>${view.user().groups().isEmpty() ? "None" : Visible.of(String.join(", ", view.user().groups()))}</dd>
    @endif
    <dt>Calls</dt><dd><a href="${Link.to("calls").with("user", view.user().name()).toString()}">See the log</a></dd>
  </dl>
  @if(profile.user().isAccount())
    <p>Its tokens are under <a href="/people/accounts">Virtual accounts</a>.</p>
  @else
    @template.home.clients(frame = frame, clients = view.clients(), owner = here)
    @template.home.tokens(frame = frame, tokens = view.tokens(), owner = here, creates = false)
  @endif
`)
