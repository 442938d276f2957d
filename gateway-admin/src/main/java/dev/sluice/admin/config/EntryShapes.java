package dev.sluice.admin.config;

import dev.sluice.admin.api.Shape;

/** Entries as the OpenAPI document describes them. The readers of the configuration decide what is valid. */
public final class EntryShapes {
    private static final String WHO = " Each is an email address, `team:NAME` or `account:NAME`.";
    private static final String SECRET = " `${secret:NAME}`, or a literal, which is moved to the secret store.";

    public static final Shape TOOL = Shape.named("ToolSettings")
            .with("enabled", Shape.flag("Whether it can be listed and called."))
            .with("alias", Shape.text("The name that clients see."))
            .with("description", Shape.text("Replaces the upstream's."))
            .with("read_only", Shape.flag("Overrides the upstream's hint."))
            .with("destructive", Shape.flag("Overrides the upstream's hint."))
            .with("sql_argument", Shape.text("The argument that the SQL guard reads."))
            .with("run_sql_with", Shape.text("The tool that runs the SQL which this one generates."))
            .with("users", Shape.texts("Narrower than the server's users." + WHO));

    static final Shape ACCESS = Shape.named("Access")
            .with("users", Shape.texts("Who may call." + WHO))
            .with("managers", Shape.texts("Who may share, and switch and edit tools." + WHO))
            .with("approvers", Shape.texts("Who decides held calls." + WHO));

    private static final Shape AUTH = Shape.named("UpstreamAuth")
            .needing("type", Shape.text("As in `none`, `header` or `oauth`. The other keys depend on it."))
            .with("name", Shape.text("The header's name."))
            .with("value", Shape.text("The header's value." + SECRET))
            .with("client_id", Shape.text("Sluice's OAuth client."))
            .with("client_secret", Shape.text("Its secret." + SECRET))
            .with("authorize_url", Shape.text("Where users consent."))
            .with("token_url", Shape.text("The token endpoint."))
            .with("scopes", Shape.texts("What to ask for."))
            .with("role", Shape.text("The Snowflake role to ask for."));

    static final Shape SERVER = Shape.named("ServerSettings")
            .needing("url", Shape.text("The upstream's MCP endpoint."))
            .with("kind", Shape.text("`snowflake` or `mcp`; by default, what the URL suggests."))
            .with("allow_http", Shape.flag("Allows plain http beyond loopback."))
            .with("auth", AUTH)
            .with("group", Shape.text("The server group whose access it inherits."))
            .with("access", ACCESS)
            .with("sql", PolicyShapes.SQL)
            .with("new_tools", Shape.oneOf("The state of tools that are not named.", "disabled", "enabled"))
            .with(
                    "tools",
                    Shape.mapOf("By the upstream's name. One that is named is on unless it says otherwise.", TOOL));

    static final Shape VIRTUAL_SERVER = Shape.named("VirtualServerSettings")
            .with("access", Shape.object("Who may call its tools.").with("users", Shape.texts(WHO.strip())))
            .needing("tools", Shape.texts("Each is `SERVER/TOOL`, or `SERVER/TOOL as ALIAS`."));
    static final Shape SERVER_GROUP = Shape.named("ServerGroupSettings").with("access", ACCESS);

    static final Shape TEAM = Shape.named("TeamSettings")
            .with("members", Shape.texts("Email addresses, and `account:NAME`."))
            .with("idp_groups", Shape.texts("The identity provider's groups whose members belong."));

    static final Shape CHANNEL = Shape.named("ChannelSettings")
            .needing(
                    "type",
                    Shape.text("`email`, `slack`, `pagerduty`, `teams` or `webhook`. The other keys depend on it."))
            .with("url", Shape.text("Where to post." + SECRET))
            .with("allow_http", Shape.flag("Allows plain http beyond loopback."))
            .with("secret", Shape.text("Signs a webhook." + SECRET))
            .with("routing_key", Shape.text("PagerDuty's integration key." + SECRET))
            .with("host", Shape.text("The mail server."))
            .with("port", Shape.integer("Its port."))
            .with("tls", Shape.any("`starttls`, `implicit`, `none`, or true or false."))
            .with("username", Shape.text("For the mail server."))
            .with("password", Shape.text("For the mail server." + SECRET))
            .with("from", Shape.text("The sender's address."))
            .with("to", Shape.texts("The recipients' addresses."));

    private EntryShapes() {}
}
