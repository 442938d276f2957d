package dev.sluice.server.notify;

import dev.sluice.core.json.Json;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A Workflows webhook. The card is all text runs: a TextBlock or a FactSet would read its text as Markdown. */
record TeamsChannel(Hook hook) implements Channel {
    /** With the longest title and facts, at three bytes a character, this stays under Teams' 28 KB. */
    private static final int MAX_QUOTE = 3000;

    /** Mentions, and the date and time functions of Adaptive Cards. */
    private static final Pattern SYNTAX = Pattern.compile("(?i)</?at\\b|\\{\\{(?:DATE|TIME)");

    @Override
    public void send(Message message, Network network) throws DeliveryException {
        ObjectNode body = Json.object().put("type", "message");
        ObjectNode card = body.putArray("attachments")
                .addObject()
                .put("contentType", "application/vnd.microsoft.card.adaptive")
                .putNull("contentUrl")
                .putObject("content")
                .put("$schema", "http://adaptivecards.io/schemas/adaptive-card.json")
                .put("type", "AdaptiveCard")
                .put("version", "1.4");
        card.putObject("msteams").put("width", "Full");

        ArrayNode blocks = card.putArray("body");
        run(paragraph(blocks), message.showTitle(SYNTAX))
                .put("weight", "Bolder")
                .put("size", "Medium");
        message.showFacts(SYNTAX).forEach((name, value) -> {
            ArrayNode fact = paragraph(blocks);
            run(fact, name + ":").put("weight", "Bolder");
            run(fact, " " + value);
        });
        if (message.quote().hasText()) {
            run(paragraph(blocks), Message.BEFORE_QUOTE).put("isSubtle", true);
            run(paragraph(blocks), message.quote().show(MAX_QUOTE, SYNTAX)).put("fontType", "Monospace");
        }
        card.putArray("actions")
                .addObject()
                .put("type", "Action.OpenUrl")
                .put("title", message.linkLabel())
                .put("url", message.link().toString());
        hook.post(network, body);
    }

    private static ArrayNode paragraph(ArrayNode blocks) {
        return blocks.addObject().put("type", "RichTextBlock").putArray("inlines");
    }

    private static ObjectNode run(ArrayNode paragraph, String text) {
        return paragraph.addObject().put("type", "TextRun").put("text", text);
    }
}
