package dev.sluice.core.registry;

import dev.sluice.core.identity.Principals;
import java.util.List;

/** What clients reach at {@code /mcp/{name}}. */
public sealed interface Mount permits Server, VirtualServer {
    /** Sluice's own tool, listed while the user has yet to connect to a source. */
    String CONNECT_TOOL = "connect";

    /** A tool as a client names it, traced to the server that has it. */
    record Route(Server source, ToolSetting setting) {}

    String name();

    Principals users();

    /** The servers whose tools it offers. Never empty. */
    List<Server> sources();

    /** A name that it does not offer leads to a setting that is off. */
    Route route(String exposedName);

    /** How it offers a tool that one of its sources lists: under no name, or one, or several. */
    List<ToolSetting> offers(Server source, String tool);
}
