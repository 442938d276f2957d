package dev.sluice.snowflake;

import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Section;
import dev.sluice.core.connector.Login;
import dev.sluice.core.connector.TokenMaker;
import java.time.Instant;
import java.util.regex.Pattern;

/** A programmatic access token. It does not say whose it is, so the entry may. */
record ProgrammaticToken(Secret secret, Login login) implements TokenMaker {
    private static final Pattern FIT_FOR_HEADER = Pattern.compile("[!-~]{1,16384}");

    static ProgrammaticToken read(Section auth) {
        Secret token = auth.get("token", Secret::parse);
        if (!FIT_FOR_HEADER.matcher(token.reveal()).matches()) {
            throw auth.error("token", "must be the token alone, with no 'Bearer', space or line break");
        }
        return new ProgrammaticToken(
                token, new Login(auth.find("user", KeyPairToken::userName).orElse(null), null));
    }

    @Override
    public Secret token(Instant now) {
        return secret;
    }

    @Override
    public Instant dueAt(Instant madeAt) {
        return Instant.MAX;
    }
}
