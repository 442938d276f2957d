package dev.sluice.core.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.config.Maximums;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.User;
import dev.sluice.core.json.JsonReader;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Ability;
import dev.sluice.core.registry.Server;
import dev.sluice.core.trace.Trace;
import dev.sluice.core.vault.Blanks;
import dev.sluice.core.vault.Credential;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * Whose request goes where, and what it carries.
 *
 * @param abilities what the upstream is told that it may ask the client for
 */
public record Target(
        Caller caller, Server server, Credential credential, Maximums max, Set<Ability> abilities, Trace trace) {
    public Target(Caller caller, Server server, Credential credential, Maximums max) {
        this(caller, server, credential, max, Set.of(), Trace.NONE);
    }

    public User user() {
        return caller.user();
    }

    Blanks blanks() {
        return new Blanks(credential, server.url());
    }

    RawJson withoutCredential(RawJson words) {
        Blanks blanks = blanks();
        if (blanks.isEmpty() || !words.isPresent()) {
            return words;
        }
        JsonNode plain = words.tree();
        JsonNode blanked = blanks.outOf(plain);
        return blanked.equals(plain)
                ? words
                : JsonReader.LENIENT.read(blanked.toString().getBytes(UTF_8), 1);
    }

    public Target with(Credential renewed) {
        return new Target(caller, server, renewed, max, abilities, trace);
    }

    public Target under(Trace span) {
        return span.isOn() ? new Target(caller, server, credential, max, abilities, span) : this;
    }

    boolean mayAsk(RawJson request) {
        return Ability.neededFor(request).filter(abilities::contains).isPresent();
    }
}
