package dev.sluice.core.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.config.Maximums;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.User;
import dev.sluice.core.json.JsonReader;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.registry.Server;
import dev.sluice.core.vault.Credential;

/** Whose request goes where, and what it carries. */
public record Target(Caller caller, Server server, Credential credential, Maximums max) {
    public User user() {
        return caller.user();
    }

    /** Upstreams do quote the token they are given. It is looked for after decoding, since JSON may escape its characters. */
    RawJson withoutCredential(RawJson words) {
        if (credential.header() == null) {
            return words;
        }
        String plain = words.tree().toString();
        String blanked = credential.blankOutOf(plain);
        return blanked.equals(plain) ? words : JsonReader.LENIENT.read(blanked.getBytes(UTF_8), 1);
    }

    Target with(Credential renewed) {
        return new Target(caller, server, renewed, max);
    }
}
