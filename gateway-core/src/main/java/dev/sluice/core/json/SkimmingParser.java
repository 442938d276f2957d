package dev.sluice.core.json;

import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.io.IOContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonFactoryBuilder;
import tools.jackson.core.json.UTF8StreamJsonParser;
import tools.jackson.core.sym.ByteQuadsCanonicalizer;

/**
 * Jackson's parser, quicker past a string that nobody reads: a large result is one such string. It passes only what is
 * certainly well-formed, so that Jackson still ends every string and raises every error.
 */
final class SkimmingParser extends UTF8StreamJsonParser {
    /** Text that is thick with escapes or accents is quicker by the byte, so words resume only this far after one. */
    private static final int CALM = 8;

    private static final int LONGEST_CHARACTER = 4;

    /** Takes bytes to be UTF-8, with no byte order mark. */
    static final class Factory extends JsonFactory {
        private static final long serialVersionUID = 1;

        Factory(JsonFactoryBuilder settings) {
            super(settings);
        }

        @Override
        protected JsonParser _createParser(
                ObjectReadContext context, IOContext io, byte[] bytes, int start, int length) {
            ByteQuadsCanonicalizer names = _byteSymbolCanonicalizer.makeChild(_factoryFeatures);
            return new SkimmingParser(context, io, this, names, bytes, start, start + length);
        }
    }

    private SkimmingParser(
            ObjectReadContext context,
            IOContext io,
            Factory factory,
            ByteQuadsCanonicalizer names,
            byte[] bytes,
            int start,
            int end) {
        super(
                context,
                io,
                factory.getStreamReadFeatures(),
                factory.getFormatReadFeatures(),
                null,
                names,
                bytes,
                start,
                end,
                0,
                false);
    }

    /** What {@link #currentTokenLocation} would say, without making an object for every token. */
    int tokenOffset() {
        return (int)
                (_currToken == JsonToken.PROPERTY_NAME
                        ? _currInputProcessed + _nameStartOffset - 1
                        : _tokenInputTotal - 1);
    }

    @Override
    protected void _skipString() {
        do {
            _inputPtr = skipWords(_inputBuffer, _inputPtr, _inputEnd);
        } while (skipCharacters());
        super._skipString();
    }

    /** Passes what JSON in a string mostly is: ASCII, and {@code \"}. It never stops between those two. */
    private static int skipWords(byte[] bytes, int from, int limit) {
        int at = from;
        for (; at < limit - 7; at += Long.BYTES) {
            long unusual = Words.unusualInString(Words.get(bytes, at), Words.get(bytes, at - 1));
            if (unusual != 0) {
                at += Long.numberOfTrailingZeros(unusual) / Byte.SIZE;
                break;
            }
        }
        return bytes[at - 1] == '\\' ? at - 1 : at;
    }

    /** Passes what stopped the words. False at the string's end, at a fault, or close to the end of the input. */
    private boolean skipCharacters() {
        byte[] bytes = _inputBuffer;
        int last = _inputEnd - LONGEST_CHARACTER;
        int at = _inputPtr;
        int unusualEnd = at;
        while (at <= last && at - unusualEnd < CALM) {
            byte c = bytes[at];
            if (c == '\\' && bytes[at + 1] == '"') {
                at += 2;
            } else if (c == '\\') {
                at = bytes[at + 1] == '\\' || bytes[at + 1] == 'n' ? at + 2 : escapeEnd(at);
                unusualEnd = at;
            } else if (c >= ' ' && c != '"') {
                at++;
            } else {
                int width = width(bytes, at);
                if (width == 0) {
                    break;
                }
                at += width;
                unusualEnd = at;
            }
        }
        _inputPtr = at;
        return at - unusualEnd >= CALM;
    }

    private int escapeEnd(int backslash) {
        _inputPtr = backslash + 1;
        _decodeEscaped();
        return _inputPtr;
    }

    /** How many bytes a character beyond ASCII has, or zero unless it is valid UTF-8 (RFC 3629, section 4). */
    private static int width(byte[] bytes, int at) {
        int lead = bytes[at] & 0xff;
        if (lead < 0xc2 || !continues(bytes[at + 1])) {
            return 0;
        }
        if (lead < 0xe0) {
            return 2;
        }
        int start = lead << 8 | (bytes[at + 1] & 0xff);
        if (start < 0xe0a0 || (start >= 0xeda0 && start < 0xee00) || !continues(bytes[at + 2])) {
            return 0;
        }
        if (lead < 0xf0) {
            return 3;
        }
        return start >= 0xf090 && start < 0xf490 && continues(bytes[at + 3]) ? 4 : 0;
    }

    private static boolean continues(byte b) {
        return (b & 0xc0) == 0x80;
    }
}
