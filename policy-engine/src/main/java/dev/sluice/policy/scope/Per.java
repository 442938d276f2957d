package dev.sluice.policy.scope;

import dev.sluice.core.identity.Member;
import java.util.List;

/** What a limit or a budget is counted for. */
public enum Per {
    USER,
    TEAM,
    TOOL,
    SERVER;

    /** The key is permanent; the label is for people. */
    public record Subject(String key, String label) {}

    /** A caller counts for each of their teams. One with no team counts alone, rather than not at all. */
    public List<Subject> subjects(Member member, String server, String tool) {
        if (this == TEAM && !member.teams().isEmpty()) {
            return member.teams().stream()
                    .map(team -> new Subject("team:" + team, "team " + team))
                    .toList();
        }
        return List.of(
                switch (this) {
                    case USER, TEAM ->
                        new Subject("user:" + member.user().id(), member.user().name());
                    case TOOL -> new Subject("tool:" + server + "/" + tool, "tool '" + tool + "'");
                    case SERVER -> new Subject("server:" + server, "server '" + server + "'");
                });
    }
}
