package dev.sluice.core.log;

import dev.sluice.core.connector.Login;
import dev.sluice.core.identity.User;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a call when it is decided. No text in it holds a NUL, which PostgreSQL cannot store.
 *
 * @param via the credential's name
 * @param client what the MCP client calls itself
 * @param tool the upstream's name for it; for an unknown tool, the name that was called
 * @param arguments JSON, with secrets redacted; a refusal's may be cut short, and is then a JSON string
 */
public record CallEntry(
        User caller,
        Collection<String> teams,
        String via,
        @Nullable String client,
        String server,
        String tool,
        String arguments,
        Login login,
        CallFacts facts) {
    public CallEntry(
            User caller,
            Collection<String> teams,
            String via,
            @Nullable String client,
            String server,
            String tool,
            String arguments,
            Login login) {
        this(caller, teams, via, client, server, tool, arguments, login, CallFacts.NONE);
    }

    public CallEntry as(String otherServer, String otherTool, String otherArguments) {
        return new CallEntry(caller, teams, via, client, otherServer, otherTool, otherArguments, login, facts);
    }
}
