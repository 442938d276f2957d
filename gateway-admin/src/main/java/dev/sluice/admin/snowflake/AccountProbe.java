package dev.sluice.admin.snowflake;

import dev.sluice.core.identity.Member;
import dev.sluice.core.registry.Server;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the connector can learn from a server's account. Blocks. */
public interface AccountProbe {
    enum Status {
        PASS,
        FAIL,
        COULD_NOT_RUN
    }

    /** Its SQL mends a failure, and is for a Snowflake admin to run. */
    record Check(String name, Status status, String cause, List<String> sql) {}

    /** Under the member's own credential if they have connected, and otherwise the reporting one. */
    List<Check> examine(Member member, Server server);

    /** The type of each declared tool, by its name. Empty without a reporting credential. */
    Optional<Map<String, String>> toolTypes(Server server);
}
