package dev.sluice.core.identity;

import java.util.Optional;

public interface UserStore {
    /** The user of that name, created if there is none. */
    User named(String name);

    Optional<User> findByName(String name);

    Optional<User> findById(String id);

    Optional<User> findBySubject(String issuer, String subject);

    /**
     * The user that an identity provider knows by this subject. The first time, the subject is tied to the user
     * with that email, who is created if need be; later, the user's email follows the provider's, if it is free.
     *
     * @return empty if the email belongs to a user who is tied to another issuer or subject
     */
    Optional<User> identify(String issuer, String subject, String email);
}
