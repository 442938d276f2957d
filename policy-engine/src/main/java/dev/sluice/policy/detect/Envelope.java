package dev.sluice.policy.detect;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * MCP's own part of a message. Its field names, constants and binary data are blanked, so that no detector can break
 * them. That holds only where the protocol puts them: a {@code type} in {@code structuredContent} is data.
 */
final class Envelope {
    private static final int DEEPEST = 6;

    private static final Set<String> CONTAINERS =
            Set.of("content", "contents", "resource", "messages", "annotations", "audience", "_meta");
    private static final Set<String> NUMBERS = Set.of("code", "progress", "total", "size", "priority", "maxTokens");
    private static final Set<String> CHOICES = Set.of("type", "role", "level", "mode", "resultType");
    private static final Set<String> OTHERS = Set.of(
            "text",
            "data",
            "blob",
            "uri",
            "name",
            "mimeType",
            "message",
            "isError",
            "structuredContent",
            "progressToken");
    private static final Pattern CONSTANT = Pattern.compile("[a-z_]{1,16}");
    private static final Pattern MEDIA_TYPE = Pattern.compile("[a-z]{1,16}/[\\w.+-]{1,100}(; ?charset=[\\w-]{1,20})?");
    private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/\\s]*+=?=?\\s*+");

    private final FlatText text;
    private final List<Blob> blobs = new ArrayList<>();

    private record Field(int start, int end) {}

    private Envelope(FlatText text) {
        this.text = text;
    }

    /** Blanks the protocol's part, and gives the embedded resources that hold text in base64. */
    static List<Blob> open(FlatText text) {
        Envelope envelope = new Envelope(text);
        Tokens tokens = Tokens.of(text);
        if (tokens.next() && tokens.kind == Tokens.Kind.OPEN) {
            envelope.container(tokens);
        }
        return envelope.blobs;
    }

    private void container(Tokens tokens) {
        int level = tokens.level;
        Map<String, Field> strings = new HashMap<>();
        while (tokens.nextWithin(level)) {
            if (tokens.kind == Tokens.Kind.KEY) {
                member(tokens, strings);
            } else if (tokens.is("user") || tokens.is("assistant")) {
                text.blank(tokens.start, tokens.end);
            } else {
                descend(tokens);
            }
        }
        spareMedia(strings);
    }

    private void descend(Tokens tokens) {
        if (tokens.kind == Tokens.Kind.OPEN && tokens.level <= DEEPEST) {
            container(tokens);
        } else {
            tokens.skipValue();
        }
    }

    private void member(Tokens tokens, Map<String, Field> strings) {
        String key = tokens.string();
        if (CONTAINERS.contains(key) || NUMBERS.contains(key) || CHOICES.contains(key) || OTHERS.contains(key)) {
            text.blank(tokens.start, tokens.end);
        }
        tokens.next();
        if (CONTAINERS.contains(key)) {
            descend(tokens);
        } else if (tokens.kind == Tokens.Kind.OPEN) {
            tokens.skipValue();
        } else if (key.equals("progressToken")
                || (NUMBERS.contains(key) && tokens.kind == Tokens.Kind.BARE)
                || (CHOICES.contains(key) && CONSTANT.matcher(tokens.string()).matches())) {
            text.blank(tokens.start, tokens.end);
        } else if (tokens.kind == Tokens.Kind.STRING) {
            strings.put(key, new Field(tokens.start, tokens.end));
        }
    }

    private void spareMedia(Map<String, Field> strings) {
        String mediaType = take(strings.get("mimeType"), MEDIA_TYPE);
        if (mediaType != null) {
            take(strings.get("data"), BASE64);
        }
        Field blob = strings.get("blob");
        String encoded = take(blob, BASE64);
        if (blob != null && encoded != null) {
            Blob.ofText(blob.start, blob.end, encoded, mediaType).ifPresent(blobs::add);
        }
    }

    /** Blanks a field and gives its value, if it has the form that the protocol asks for. */
    private @Nullable String take(@Nullable Field field, Pattern form) {
        if (field == null) {
            return null;
        }
        String value = text.string(field.start, field.end);
        if (!form.matcher(value).matches()) {
            return null;
        }
        text.blank(field.start, field.end);
        return value;
    }
}
