package dev.sluice.policy.repeat;

import dev.sluice.core.call.ToolCall;
import dev.sluice.core.connector.Login;
import dev.sluice.core.crypto.Canonical;
import java.net.URI;

/** What makes two calls the same: the user, their connection, the tool and the arguments. */
record RepeatKey(String userId, URI server, Login login, String tool, String argumentsDigest) {
    RepeatKey(ToolCall call) {
        this(call.user().id(), call.server().url(), call.login(), call.toolName(), Canonical.digest(call.arguments()));
    }
}
