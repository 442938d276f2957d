@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.people.AccountPages
@param Frame frame
@param AccountPages.AccountView view
!{Link here = Link.to("people", "accounts", view.name());}
@template.frame.layout(frame = frame, title = "account:" + view.name(), lead = "Use this name in a server's access or in a team. Whoever issues its token cannot approve its calls.",
    above = @`<a href="/people/accounts">← Virtual accounts</a>`, actions = @`
  @if(view.version() != null)
    @template.frame.confirm(frame = frame, action = here.then("delete"), label = "Delete", question = "Delete " + view.name() + "?",
        consequence = "All its tokens are revoked.", fields = @`<input type="hidden" name="version" value="${view.version()}">`)
  @endif
`, content = @`
  @template.home.tokens(frame = frame, tokens = view.tokens(), owner = here, creates = true)
`)
