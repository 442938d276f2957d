@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.servers.Draft
@import dev.sluice.admin.console.servers.SettingsPages
@import java.util.List
@import java.util.Map
@param Frame frame
@param SettingsPages.View view
!{Draft draft = view.draft();}
@if(view.fromParts())
  @template.frame.input(frame = frame, name = "account", label = "Account", required = true, placeholder = "myorg-myaccount")
  <div class="row parts">
    @template.frame.input(frame = frame, name = "database", label = "Database", required = true)
    @template.frame.input(frame = frame, name = "schema", label = "Schema", required = true)
    @template.frame.input(frame = frame, name = "object", label = "MCP server", required = true)
  </div>
@else
  @template.frame.input(frame = frame, name = "url", label = "URL", required = true, value = draft.shown("url"), placeholder = "https://mcp.example.com/mcp",
      hint = draft.isNew() ? "" : "Changing its host, token URL or client id ends all connections, and needs the secret again.")
  @template.frame.select(frame = frame, name = "allow_http", label = "Plain http", options = List.of("", "true"), labels = Map.of("", "Only to loopback", "true", "Allowed"), value = draft.shown("allow_http"))
@endif
@template.servers.auth(frame = frame, form = view.auth(), settings = draft.settings())
@if(view.groups().size() > 1)
  @template.frame.select(frame = frame, name = "group", label = "Group", options = view.groups(), labels = Map.of("", "None"), value = draft.shown("group"), hint = "The group's people get their roles here too.")
@endif
