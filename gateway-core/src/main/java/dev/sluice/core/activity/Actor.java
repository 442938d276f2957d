package dev.sluice.core.activity;

import dev.sluice.core.identity.Member;

/**
 * Who makes a change.
 *
 * @param name a user's name, or a word for what is not a user
 * @param via the credential or the channel that the change came by
 */
public record Actor(String name, String via) {
    public static final Actor FILE = new Actor("operator", "file");
    public static final Actor COMMAND_LINE = new Actor("operator", "cli:" + System.getProperty("user.name"));

    public static Actor of(Member member) {
        return new Actor(member.user().name(), member.caller().via());
    }
}
