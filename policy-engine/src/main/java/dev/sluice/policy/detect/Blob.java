package dev.sluice.policy.detect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.core.json.RawJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An embedded resource's text, which lies in base64 from {@code start} to {@code end} of its message. */
record Blob(int start, int end, Charset charset, Scan scan) {
    private static final Pattern TEXT_TYPE = Pattern.compile("^text/|json|[/+]xml|yaml|csv|sql$|javascript|rfc822");

    /**
     * Empty if the resource is binary.
     *
     * @throws IllegalArgumentException if it claims to be text and cannot be read
     */
    static Optional<Blob> ofText(int start, int end, String base64, @Nullable String mediaType) {
        // Text often goes by a binary type: CSV as Excel's, and anything as application/octet-stream.
        if (mediaType != null && isBinary(mediaType) && !holdsUtf8(base64)) {
            return Optional.empty();
        }
        byte[] bytes = Base64.getMimeDecoder().decode(base64);
        Charset charset = charset(bytes);
        return Optional.of(new Blob(start, end, charset, Scan.ofData(RawJson.of(new String(bytes, charset)))));
    }

    static boolean isBinary(String mediaType) {
        return !TEXT_TYPE.matcher(mediaType.toLowerCase(Locale.ROOT)).find();
    }

    /** Decodes no further than the first byte that is not. */
    private static boolean holdsUtf8(String base64) {
        InputStream bytes = Base64.getMimeDecoder().wrap(new ByteArrayInputStream(base64.getBytes(ISO_8859_1)));
        try (Reader text = new InputStreamReader(bytes, UTF_8.newDecoder())) {
            text.transferTo(Writer.nullWriter());
            return true;
        } catch (IOException malformed) {
            return false;
        }
    }

    /** One that gives the same bytes back. Spreadsheets save text in each of these. */
    private static Charset charset(byte[] bytes) {
        String mark = HexFormat.of().formatHex(bytes, 0, Math.min(2, bytes.length));
        return switch (mark) {
            case "fffe" -> UTF_16LE;
            case "feff" -> UTF_16BE;
            default -> Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes) ? UTF_8 : ISO_8859_1;
        };
    }

    byte[] masked() {
        return Base64.getEncoder().encode(requireNonNull(scan.masked().string()).getBytes(charset));
    }
}
