package dev.sluice.core.activity;

import dev.sluice.core.identity.User;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who issued each personal access token. They have seen it, so they can act as its owner. Blocks. */
public interface TokenIssuers {
    /** {@code issuedWith} is the id of the token that the issuer used, if they used one. */
    void record(String tokenId, User owner, Actor issuer, @Nullable String issuedWith);

    /** The name of each token's issuer, by the token's id. */
    Map<String, String> byToken();

    /** Who issued this token, the token that it was issued with, and so on back. */
    Set<String> lineage(String tokenId);

    /** All who may be the one acting, when this user acts with this token. The operator is nobody in particular. */
    default Set<String> behind(User user, @Nullable String tokenId) {
        Set<String> names = new HashSet<>(tokenId == null ? Set.of() : lineage(tokenId));
        names.remove(Actor.COMMAND_LINE.name());
        names.add(user.name());
        return names;
    }
}
