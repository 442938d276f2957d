package dev.sluice.server.notify;

import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Urls;
import dev.sluice.core.config.Values;
import dev.sluice.core.json.Json;
import dev.sluice.core.notice.Notice;
import tools.jackson.databind.node.ObjectNode;

/** Events API v2. The topic is the dedup key, so a repeated attempt opens no second incident and a decision closes it. */
record PagerDutyChannel(Hook hook, Secret routingKey) implements Channel {
    private static final Hook EVENTS = new Hook(new Secret("https://events.pagerduty.com/v2/enqueue"));

    static PagerDutyChannel read(Section entry) {
        return new PagerDutyChannel(
                entry.get("url", Hook.parser(entry), EVENTS), entry.get("routing_key", Secret::parse));
    }

    @Override
    public boolean tracksIncidents() {
        return true;
    }

    @Override
    public void send(Message message, Network network) throws DeliveryException {
        ObjectNode event =
                Json.object().put("routing_key", routingKey.reveal()).put("dedup_key", "sluice-" + message.topic());
        hook.post(
                network,
                message.kind() == Notice.Kind.APPROVAL_CLOSED
                        ? event.put("event_action", "resolve")
                        : trigger(event, message));
    }

    private static ObjectNode trigger(ObjectNode event, Message message) {
        ObjectNode details = event.put("event_action", "trigger")
                .put("client", "Sluice")
                .put("client_url", message.link().toString())
                .putObject("payload")
                .put("summary", message.showTitle(Clip.NO_SYNTAX))
                .put("source", Urls.origin(message.link()))
                .put("severity", message.kind() == Notice.Kind.TEST ? "info" : "warning")
                .put("class", Values.label(message.kind()))
                .put("timestamp", message.at().toString())
                .putObject("custom_details");
        message.showFacts(Clip.NO_SYNTAX).forEach(details::put);
        if (message.quote().hasText()) {
            details.put("Quote", message.quote().show(Message.MAX_QUOTE, Clip.NO_SYNTAX));
        }
        event.putArray("links")
                .addObject()
                .put("href", message.link().toString())
                .put("text", message.linkLabel());
        return event;
    }
}
