package dev.sluice.policy.scope;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import java.util.List;
import java.util.Set;

/** References to notification channels, which are defined elsewhere. */
public record Channels(Set<String> defined) {
    public static Channels read(Section root) {
        return new Channels(
                root.named("channels", Values::name, (name, channel) -> name).keySet());
    }

    public List<String> notify(Section entry) {
        return entry.list("notify", name -> Values.existing("channel", name, defined));
    }
}
