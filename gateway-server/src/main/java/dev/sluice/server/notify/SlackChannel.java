package dev.sluice.server.notify;

import dev.sluice.core.json.Json;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** An incoming webhook. All is said in rich text, whose elements are literal, because mrkdwn cannot be escaped. */
record SlackChannel(Hook hook) implements Channel {
    /** Slack's limit for a text object. It documents none for rich text. */
    private static final int MAX_QUOTE = 3000;

    /** Mentions and disguised links are defused even so, for whatever reads the message as mrkdwn later. */
    private static final Pattern SYNTAX = Pattern.compile("<(?:[!@#]\\w|https?:|mailto:)");

    @Override
    public void send(Message message, Network network) throws DeliveryException {
        String title = message.showTitle(SYNTAX);
        // The top-level text is what a push notification shows.
        ObjectNode body = Json.object()
                .put("text", title.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
                .put("mrkdwn", false)
                .put("parse", "none")
                .put("unfurl_links", false)
                .put("unfurl_media", false);
        ArrayNode parts = add(body.putArray("blocks"), "rich_text");

        ArrayNode summary = add(parts, "rich_text_section");
        bold(summary, title);
        message.showFacts(SYNTAX).forEach((name, value) -> {
            bold(summary, "\n" + name + ":");
            text(summary, " " + value);
        });
        if (message.quote().hasText()) {
            text(summary, "\n" + Message.BEFORE_QUOTE);
            text(add(parts, "rich_text_preformatted"), message.quote().show(MAX_QUOTE, SYNTAX));
        }
        add(parts, "rich_text_section")
                .addObject()
                .put("type", "link")
                .put("url", message.link().toString())
                .put("text", message.linkLabel());
        hook.post(network, body);
    }

    private static ArrayNode add(ArrayNode parent, String type) {
        return parent.addObject().put("type", type).putArray("elements");
    }

    private static ObjectNode text(ArrayNode parent, String text) {
        return parent.addObject().put("type", "text").put("text", text);
    }

    private static void bold(ArrayNode parent, String text) {
        text(parent, text).putObject("style").put("bold", true);
    }
}
