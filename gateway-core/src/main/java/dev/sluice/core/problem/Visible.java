package dev.sluice.core.problem;

/** Shows a reader all that a text holds: what would be invisible, or would reorder its neighbours, becomes [U+202E]. */
public final class Visible {
    private Visible() {}

    /** Line breaks and tabs are kept. */
    public static String of(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            shown.append(at(text, i));
        }
        return shown.toString();
    }

    /** How to show the character that starts at an index. */
    public static String at(String text, int index) {
        int character = text.codePointAt(index);
        boolean layout = character == ' ' || character == '\t' || character == '\n' || text.startsWith("\r\n", index);
        return !layout && isHidden(character) ? code(character) : Character.toString(character);
    }

    public static String code(int character) {
        return "[U+%04X]".formatted(character);
    }

    private static boolean isHidden(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.PRIVATE_USE,
                    Character.UNASSIGNED,
                    Character.SPACE_SEPARATOR,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> true;
            default -> isBlankLetterOrMark(character);
        };
    }

    /** The rest of Unicode's default-ignorable characters (joiner, fillers, variation selectors), and blank Braille. */
    private static boolean isBlankLetterOrMark(int character) {
        return switch (character) {
            case 0x034F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x2800, 0x3164, 0xFFA0 -> true;
            default ->
                (character >= 0x180B && character <= 0x180F)
                        || (character >= 0xFE00 && character <= 0xFE0F)
                        || (character >= 0xE0100 && character <= 0xE01EF);
        };
    }
}
