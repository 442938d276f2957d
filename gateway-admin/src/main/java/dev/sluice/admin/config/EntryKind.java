package dev.sluice.admin.config;

import dev.sluice.admin.api.Shape;
import java.util.Optional;

/**
 * A section of the configuration whose entries can also be made through the API.
 *
 * @param isList whether the section is a list of names, and not a mapping of names to settings
 */
public record EntryKind(
        String section, String noun, Shape shape, Rights rights, Optional<SecretFields> secrets, boolean isList) {
    /** For admins alone, and without secrets. */
    EntryKind(String section, String noun, Shape shape) {
        this(section, noun, shape, Rights.ADMINS_ONLY, Optional.empty(), false);
    }

    EntryKind sharedBy(Rights others) {
        return new EntryKind(section, noun, shape, others, secrets, isList);
    }

    EntryKind withSecrets(SecretFields fields) {
        return new EntryKind(section, noun, shape, rights, Optional.of(fields), isList);
    }

    EntryKind listed() {
        return new EntryKind(section, noun, shape, rights, secrets, true);
    }

    /** Under {@code /approvals} the API has the held calls themselves. */
    String collection() {
        return section.equals("approvals") ? "approval_policies" : section;
    }

    String plural() {
        return noun.replaceFirst("y$", "ie") + "s";
    }

    EntryKey key(String name) {
        return new EntryKey(section, name);
    }
}
