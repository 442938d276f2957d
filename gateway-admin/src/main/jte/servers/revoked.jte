@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Words
@import dev.sluice.admin.console.servers.CredentialPages
@param Frame frame
@param CredentialPages.Revoked view
!{var remnant = view.ended().remnant();}
@template.servers.page(frame = frame, server = view.server(), tab = "credentials", content = @`
  <p class="notice good" role="status">Ended ${Words.count(view.ended().connections().size(), "connection")} and ${Words.count(view.ended().overrides().size(), "override")}.</p>
  <section class="card">
    <h2>What is left at the upstream</h2>
    <p>${remnant.note()}</p>
    @if(!remnant.sql().isEmpty())
      @template.frame.copy(text = String.join("\n", remnant.sql()))
      <p class="quiet">Copy this now: it is shown once.</p>
    @endif
    <div class="actions"><a class="button" href="/servers/${view.server()}/credentials">Done</a></div>
  </section>
`)
