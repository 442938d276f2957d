package dev.sluice.server.mcp;

import dev.sluice.core.json.ArrayText;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Feature;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.Rpc;
import dev.sluice.core.mcp.Topic;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * What one listening stream is for.
 *
 * @param id of a modern client's request, which marks every message on its stream; absent for a legacy client
 */
record Interest(Peer peer, Set<Topic> topics, Preferences preferences, RawJson id) {
    /** A legacy client's GET is for all that its session may hear. */
    static Interest of(Peer peer) {
        return new Interest(peer, EnumSet.allOf(Topic.class), peer.preferences(), RawJson.ABSENT);
    }

    Optional<Topic> topicOf(String method) {
        return topics.stream()
                .filter(topic -> topic.notification().equals(method))
                .findFirst();
    }

    /** The feature under which it wants a notification that has something to say, if it wants it. */
    Optional<Feature> featureOf(String method, RawJson params) {
        if (method.equals(Mcp.LOG_MESSAGE)
                && !id.isPresent()
                && preferences.logLevel().admits(params)) {
            return Optional.of(Feature.LOGGING);
        }
        // An update may be about a part of what was subscribed to.
        String uri = method.equals("notifications/resources/updated")
                ? params.get("uri").string()
                : null;
        return uri != null
                        && preferences.resources().stream()
                                .anyMatch(whole -> (uri + "/").startsWith(whole.endsWith("/") ? whole : whole + "/"))
                ? Optional.of(Feature.RESOURCES)
                : Optional.empty();
    }

    Optional<JsonText> acknowledgement() {
        ObjectText granted = new ObjectText();
        topics.stream().sorted().forEach(topic -> granted.put(topic.filter(), true));
        if (!preferences.resources().isEmpty()) {
            granted.put(
                    Mcp.RESOURCE_SUBSCRIPTIONS,
                    new ArrayText(
                            preferences.resources().stream().map(RawJson::of).toList()));
        }
        return id.isPresent()
                ? Optional.of(
                        notification(Mcp.ACKNOWLEDGED, RawJson.of(new ObjectText().put("notifications", granted))))
                : Optional.empty();
    }

    JsonText notification(String method, RawJson params) {
        ObjectText own = ObjectText.copyOf(params, Mcp.META::equals);
        return Rpc.notification(
                method, id.isPresent() ? own.put(Mcp.META, new ObjectText().put(Mcp.SUBSCRIPTION_ID, id)) : own);
    }
}
