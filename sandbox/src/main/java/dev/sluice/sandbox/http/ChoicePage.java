package dev.sluice.sandbox.http;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** The page on which one picks a user. It posts {@code user=NAME} or {@code deny=true} to its own URL. */
public final class ChoicePage {
    private static final String TEMPLATE = Resources.read(ChoicePage.class, "choice.html");

    /** One button. */
    public record Choice(String user, String detail) {}

    private ChoicePage() {}

    public static void ask(Exchange exchange, String title, String question, List<Choice> choices) throws IOException {
        String buttons = choices.stream()
                .map(choice -> "<button name=\"user\" value=\"%1$s\"><b>%1$s</b><small>%2$s</small></button>"
                        .formatted(escape(choice.user()), escape(choice.detail())))
                .collect(Collectors.joining("\n"));
        send(
                exchange,
                200,
                title,
                question,
                "<form method=\"post\">" + buttons + "<button name=\"deny\" value=\"true\">Deny</button></form>");
    }

    public static void refuse(Exchange exchange, String reason) throws IOException {
        send(exchange, 400, "This request cannot be authorized", reason, "");
    }

    private static void send(Exchange exchange, int status, String title, String text, String form) throws IOException {
        exchange.replyHeader(
                        "Content-Security-Policy",
                        "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
                .send(status, "text/html; charset=utf-8", TEMPLATE.formatted(escape(title), escape(text), form));
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
