@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Words
@import dev.sluice.admin.console.home.TokenForms
@import dev.sluice.core.problem.Visible
@param Frame frame
@param TokenForms.Made view
!{var token = view.created().token();}
@template.frame.layout(frame = frame, title = "New token", lead = Visible.of(token.name()) + ", for " + token.owner().name(), content = @`
  <section class="card narrow">
    <p class="notice warn">Copy it now. Sluice keeps only its hash, and cannot show it again.</p>
    @template.frame.copy(text = view.created().secret().reveal())
    <p class="quiet">Send it as <code>Authorization: Bearer …</code>. It expires ${Words.relative(token.expiresAt())}.</p>
    <div class="actions"><a class="button primary" href="${view.back().toString()}">Done</a></div>
  </section>
`)
