package dev.sluice.core.vault;

import dev.sluice.core.config.Secret;
import dev.sluice.core.connector.Login;
import dev.sluice.core.http.Bearer;
import dev.sluice.core.registry.HeaderAuth;
import org.jspecify.annotations.Nullable;

/**
 * What one caller's requests to one server carry.
 *
 * @param header null if they carry nothing
 * @param renewable whether {@link Vault#renew} can replace it
 * @param owner the id of the user whose own it is, or empty if callers share it
 */
public record Credential(@Nullable HeaderAuth header, Login login, boolean renewable, String owner) {

    static final String SHARED = "";
    public static final Credential NONE = new Credential(null, Login.UNKNOWN, false);

    /** One that callers share. */
    public Credential(@Nullable HeaderAuth header, Login login, boolean renewable) {
        this(header, login, renewable, SHARED);
    }

    static Credential bearer(Secret token, Login login, boolean renewable, String owner) {
        HeaderAuth header = new HeaderAuth("Authorization", new Secret(Bearer.header(token.reveal())));
        return new Credential(header, login, renewable, owner);
    }

    /** Upstreams do quote the token that they refuse. */
    public String blankOutOf(String text) {
        return new Blanks(this).outOf(text);
    }
}
