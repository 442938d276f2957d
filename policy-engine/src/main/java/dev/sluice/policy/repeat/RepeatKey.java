package dev.sluice.policy.repeat;

import dev.sluice.core.call.Parent;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.connector.Login;
import dev.sluice.core.crypto.Canonical;
import java.net.URI;
import java.util.List;

/** What makes two calls the same: the user, their connection, the tool and the arguments. */
record RepeatKey(String userId, URI server, Login login, String tool, String argumentsDigest) {
    RepeatKey(ToolCall call) {
        this(call.user().id(), call.server().url(), call.login(), call.toolName(), Canonical.digest(call.arguments()));
    }

    /** Those of all calls that repeat this one. Generated SQL differs each time, so it is repeated by its question too. */
    static List<RepeatKey> allOf(ToolCall call) {
        Parent question = call.parent();
        return question == null
                ? List.of(new RepeatKey(call))
                : List.of(new RepeatKey(call), new RepeatKey(question.call()));
    }
}
