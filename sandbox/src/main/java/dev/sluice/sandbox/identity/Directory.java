package dev.sluice.sandbox.identity;

import dev.sluice.sandbox.http.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The people whom the provider knows, as the claims it makes about them. A person's name is their subject. */
final class Directory {
    private final Map<String, ObjectNode> people = new TreeMap<>();
    private final Set<String> disabled = ConcurrentHashMap.newKeySet();

    Directory() {
        add("Ana", "data-analysts");
        add("Ben", "data-analysts");
        add("Gwen", "governance");
        add("Pat", "platform");
    }

    private void add(String name, String group) {
        String subject = name.toLowerCase(Locale.ROOT);
        people.put(
                subject,
                Json.object(
                        "sub",
                        subject,
                        "name",
                        name,
                        "preferred_username",
                        subject,
                        "email",
                        subject + "@example.com",
                        "email_verified",
                        true,
                        "groups",
                        List.of(group)));
    }

    /** Sets claims, and removes those whose value is null. */
    static ObjectNode overlay(ObjectNode claims, JsonNode changes) {
        changes.forEachEntry(claims::set);
        return claims.removeNulls();
    }

    List<String> enabled() {
        return people.keySet().stream()
                .filter(person -> !disabled.contains(person))
                .toList();
    }

    synchronized ObjectNode claims(String person) {
        return existing(person).deepCopy();
    }

    synchronized void change(String person, JsonNode claims) {
        overlay(existing(person), claims);
    }

    void setEnabled(String person, boolean enabled) {
        existing(person);
        if (enabled) {
            disabled.remove(person);
        } else {
            disabled.add(person);
        }
    }

    /** The enabled person who goes by this subject now. */
    Optional<String> withSubject(String subject) {
        return enabled().stream()
                .filter(person -> Json.text(claims(person), "sub").equals(subject))
                .findFirst();
    }

    private ObjectNode existing(String person) {
        ObjectNode claims = people.get(person);
        if (claims == null) {
            throw new IllegalArgumentException("the provider's people are " + people.keySet());
        }
        return claims;
    }
}
