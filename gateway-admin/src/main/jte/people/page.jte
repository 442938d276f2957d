@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import gg.jte.Content
@param Frame frame
@param String tab
@param Content content
@template.frame.layout(frame = frame, title = "People", lead = "Who calls through Sluice. Each server says which of them may use it.", content = @`
  <nav class="tabs" aria-label="People">
    @template.frame.tab(to = Link.to("people"), label = "Users", current = tab.equals("users"))
    @template.frame.tab(to = Link.to("people", "teams"), label = "Teams", current = tab.equals("teams"))
    @template.frame.tab(to = Link.to("people", "accounts"), label = "Virtual accounts", current = tab.equals("accounts"))
  </nav>
  ${content}
`)
