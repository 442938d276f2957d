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
 * them. That holds only where the protocol puts them: a {@code type} in {@code structuredContent} or {@code _meta} is data.
 */
final class Envelope {
    private static final int DEEPEST = 6;

    private static final Set<String> CHOICES = Set.of("type", "role", "level", "mode", "resultType");
    private static final Set<String> NAMES = Set.of(
            "content",
            "contents",
            "resource",
            "messages",
            "annotations",
            "audience",
            "_meta",
            "code",
            "progress",
            "total",
            "size",
            "priority",
            "maxTokens",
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

    private record Field(Tokens.Kind kind, int start, int end) {}

    /** What an object, or each element of an array, is to the protocol. */
    private enum Place {
        ROOT,
        MESSAGE,
        BLOCK,
        RESOURCE,
        ANNOTATIONS,
        AUDIENCE,
        DATA;

        Place of(String key) {
            return switch (key) {
                case "messages" -> this == ROOT ? MESSAGE : DATA;
                case "contents" -> this == ROOT ? RESOURCE : DATA;
                case "content" -> this == ROOT || this == MESSAGE || this == BLOCK ? BLOCK : DATA;
                case "resource" -> this == BLOCK ? RESOURCE : DATA;
                case "annotations" -> this == BLOCK || this == RESOURCE ? ANNOTATIONS : DATA;
                case "audience" -> this == ANNOTATIONS ? AUDIENCE : DATA;
                default -> DATA;
            };
        }
    }

    private Envelope(FlatText text) {
        this.text = text;
    }

    /** Blanks the protocol's part, and gives the embedded resources that hold text in base64. */
    static List<Blob> open(FlatText text) {
        Envelope envelope = new Envelope(text);
        Tokens tokens = Tokens.of(text);
        if (tokens.next() && tokens.kind == Tokens.Kind.OPEN) {
            envelope.container(tokens, Place.ROOT);
        }
        return envelope.blobs;
    }

    private void container(Tokens tokens, Place place) {
        int level = tokens.level;
        Map<String, Field> fields = new HashMap<>();
        while (tokens.nextWithin(level)) {
            if (tokens.kind == Tokens.Kind.KEY) {
                member(tokens, place, fields);
            } else if (place == Place.AUDIENCE && (tokens.is("user") || tokens.is("assistant"))) {
                text.blank(tokens.start, tokens.end);
            } else {
                descend(tokens, place == Place.ROOT ? Place.DATA : place);
            }
        }
        switch (place) {
            case ROOT -> spareRoot(fields);
            case MESSAGE -> take(fields.get("role"), CONSTANT);
            case BLOCK -> spareBlock(fields);
            case RESOURCE -> spareResource(fields);
            case ANNOTATIONS -> spareNumber(fields.get("priority"));
            case AUDIENCE, DATA -> {}
        }
    }

    private void descend(Tokens tokens, Place place) {
        if (place != Place.DATA && tokens.kind == Tokens.Kind.OPEN && tokens.level <= DEEPEST) {
            container(tokens, place);
        } else {
            tokens.skipValue();
        }
    }

    private void member(Tokens tokens, Place place, Map<String, Field> fields) {
        String key = tokens.string();
        boolean isKnown = NAMES.contains(key) || CHOICES.contains(key);
        if (isKnown) {
            text.blank(tokens.start, tokens.end);
        }
        tokens.next();
        if (isKnown) {
            fields.put(key, new Field(tokens.kind, tokens.start, tokens.end));
        }
        descend(tokens, place.of(key));
    }

    /** The fields that it has tell a result from an error, a progress report and a request for sampling. */
    private void spareRoot(Map<String, Field> fields) {
        CHOICES.forEach(key -> take(fields.get(key), CONSTANT));
        if (fields.containsKey("content") || fields.containsKey("contents")) {
            return;
        }
        Field token = fields.get("progressToken");
        if (fields.containsKey("messages")) {
            spareNumber(fields.get("maxTokens"));
        } else if (token != null && token.kind != Tokens.Kind.OPEN) {
            text.blank(token.start, token.end);
            spareNumber(fields.get("progress"));
            spareNumber(fields.get("total"));
        } else if (fields.containsKey("message")) {
            spareNumber(fields.get("code"));
        }
    }

    private void spareBlock(Map<String, Field> fields) {
        String type = take(fields.get("type"), CONSTANT);
        if ("resource_link".equals(type)) {
            take(fields.get("mimeType"), MEDIA_TYPE);
            spareNumber(fields.get("size"));
        } else if ("image".equals(type) || "audio".equals(type)) {
            String mediaType = take(fields.get("mimeType"), MEDIA_TYPE);
            if (mediaType != null && Blob.isBinary(mediaType)) {
                take(fields.get("data"), BASE64);
            }
        }
    }

    private void spareResource(Map<String, Field> fields) {
        String mediaType = take(fields.get("mimeType"), MEDIA_TYPE);
        Field blob = fields.get("blob");
        String encoded = take(blob, BASE64);
        if (blob != null && encoded != null) {
            Blob.ofText(blob.start, blob.end, encoded, mediaType).ifPresent(blobs::add);
        }
    }

    private void spareNumber(@Nullable Field field) {
        if (field != null && field.kind == Tokens.Kind.BARE) {
            text.blank(field.start, field.end);
        }
    }

    /** Blanks a string and gives its value, if it has the form that the protocol asks for. */
    private @Nullable String take(@Nullable Field field, Pattern form) {
        if (field == null || field.kind != Tokens.Kind.STRING) {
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
