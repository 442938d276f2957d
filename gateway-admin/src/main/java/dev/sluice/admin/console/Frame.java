package dev.sluice.admin.console;

import dev.sluice.admin.service.Permissions;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.User;
import dev.sluice.core.registry.Registry;
import java.util.List;

/**
 * What every template knows: who is looking, where they are, and the form that was just refused. The components in
 * {@code frame/} read it, so a page names a field once and gets its typed value and its error. Fields of one page need
 * names of their own, even in different forms.
 */
public final class Frame {
    private final Member member;
    private final Registry registry;
    private final Link here;
    private final String csrf;
    private final String flash;
    private final Rejected rejected;
    private int ids;

    Frame(Member member, Registry registry, Link here, String csrf, String flash, Rejected rejected) {
        this.member = member;
        this.registry = registry;
        this.here = here;
        this.csrf = csrf;
        this.flash = flash;
        this.rejected = rejected;
    }

    public User user() {
        return member.user();
    }

    public Permissions may() {
        return new Permissions(registry, member);
    }

    public PublicUrl publicUrl() {
        return registry.publicUrl();
    }

    public List<Navigation.Item> navigation() {
        return Navigation.of(may(), registry, here);
    }

    public Link here() {
        return here;
    }

    public String csrf() {
        return csrf;
    }

    public String flash() {
        return flash;
    }

    /** Why the form was refused, or empty text. */
    public String complaint() {
        return rejected.field() != null && rejected.typed().containsKey(rejected.field())
                ? "That did not go through. See the marked field."
                : rejected.complaint();
    }

    /** Empty text unless this field is at fault. */
    public String error(String field) {
        return field.equals(rejected.field()) ? rejected.complaint() : "";
    }

    /** What was typed into a refused form, and otherwise the value given. */
    public String value(String field, String saved) {
        return rejected.typed().getOrDefault(field, saved);
    }

    /** A browser leaves an unticked box out, so each comes with a hidden field that says it was shown. */
    public boolean isChecked(String field, boolean saved) {
        return rejected.typed().containsKey("shown:" + field) ? rejected.typed().containsKey(field) : saved;
    }

    /** For an element that another refers to. */
    public String newId() {
        return "e" + ++ids;
    }
}
