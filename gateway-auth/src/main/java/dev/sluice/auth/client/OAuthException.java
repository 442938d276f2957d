package dev.sluice.auth.client;

import com.nimbusds.oauth2.sdk.ErrorObject;
import dev.sluice.core.problem.Excerpt;

/** One of the RFCs' errors, with a sentence for the client's user. */
public final class OAuthException extends RuntimeException {
    private final ErrorObject error;

    public OAuthException(ErrorObject error, String description) {
        super(description, null, false, false);
        this.error = error.setDescription(ErrorObject.removeIllegalChars(Excerpt.of(description, 300)));
    }

    public ErrorObject error() {
        return error;
    }
}
