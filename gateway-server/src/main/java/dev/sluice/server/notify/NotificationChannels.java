package dev.sluice.server.notify;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code channels} section. */
public final class NotificationChannels {
    private enum Type {
        EMAIL,
        SLACK,
        PAGERDUTY,
        TEAMS,
        WEBHOOK
    }

    private final Map<String, Channel> byName;

    private NotificationChannels(Map<String, Channel> byName) {
        this.byName = byName;
    }

    public static NotificationChannels read(Section root) {
        return new NotificationChannels(root.named("channels", Values::name, (name, entry) -> channel(entry)));
    }

    private static Channel channel(Section entry) {
        return switch (entry.get("type", Values.oneOf(Type.class))) {
            case EMAIL -> EmailChannel.read(entry);
            case SLACK -> new SlackChannel(Hook.read(entry));
            case PAGERDUTY -> PagerDutyChannel.read(entry);
            case TEAMS -> new TeamsChannel(Hook.read(entry));
            case WEBHOOK -> WebhookChannel.read(entry);
        };
    }

    /** What {@code notify} may refer to. */
    public Set<String> names() {
        return byName.keySet();
    }

    Optional<Channel> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** The channel that carries mail to individuals. */
    Optional<String> firstEmail() {
        return names().stream()
                .filter(name -> byName.get(name) instanceof EmailChannel)
                .findFirst();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NotificationChannels channels && byName.equals(channels.byName);
    }

    @Override
    public int hashCode() {
        return byName.hashCode();
    }
}
