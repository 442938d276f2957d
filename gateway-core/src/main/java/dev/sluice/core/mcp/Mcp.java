package dev.sluice.core.mcp;

/** Names that the protocol fixes. */
public final class Mcp {
    public static final String VERSION_HEADER = "MCP-Protocol-Version";
    public static final String SESSION_HEADER = "Mcp-Session-Id";

    public static final String META = "_meta";
    public static final String PROGRESS_TOKEN = "progressToken";

    /** Keys of {@code _meta} under this prefix describe one hop, and are not passed to the next. */
    public static final String HOP_PREFIX = "io.modelcontextprotocol/";

    public static final String PROTOCOL_VERSION = HOP_PREFIX + "protocolVersion";
    public static final String CLIENT_CAPABILITIES = HOP_PREFIX + "clientCapabilities";
    public static final String CLIENT_INFO = HOP_PREFIX + "clientInfo";
    public static final String SERVER_INFO = HOP_PREFIX + "serverInfo";
    public static final String SUBSCRIPTION_ID = HOP_PREFIX + "subscriptionId";

    public static final String LOG_LEVEL = HOP_PREFIX + "logLevel";

    public static final String LOG_MESSAGE = "notifications/message";
    public static final String ACKNOWLEDGED = "notifications/subscriptions/acknowledged";
    public static final String RESOURCE_SUBSCRIPTIONS = "resourceSubscriptions";
    public static final String ELICITATION_ID = "elicitationId";

    private Mcp() {}
}
