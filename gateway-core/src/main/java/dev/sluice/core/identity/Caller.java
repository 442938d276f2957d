package dev.sluice.core.identity;

import java.util.Set;

/**
 * A user, as one request's credential proves them.
 *
 * @param idpGroups the groups that their identity provider vouches for
 * @param via names the credential for the call log, as in {@code token:laptop} or {@code jwt:okta}
 */
public record Caller(User user, Set<String> idpGroups, Scope scope, String via) {}
