package dev.sluice.core.activity;

import dev.sluice.core.identity.User;
import java.util.Map;
import java.util.Set;

/** Who issued each personal access token. They have seen it, so they can act as its owner. Blocks. */
public interface TokenIssuers {
    void record(String tokenId, User owner, Actor issuer);

    /** The name of each token's issuer, by the token's id. */
    Map<String, String> byToken();

    /** All who ever issued a token of this owner: one that has ended may have been used to make the next. */
    Set<String> of(User owner);
}
