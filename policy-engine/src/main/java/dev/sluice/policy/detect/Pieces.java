package dev.sluice.policy.detect;

/** Each key, string and number of a text on its own, so that a pattern cannot match the JSON around them. */
final class Pieces {
    private final FlatText text;
    private final Visitor visitor;

    @FunctionalInterface
    interface Visitor {
        void visit(int start, int end);
    }

    private Pieces(FlatText text, Visitor visitor) {
        this.text = text;
        this.visitor = visitor;
    }

    static void of(FlatText text, Visitor visitor) {
        new Pieces(text, visitor).document(Tokens.of(text), 0, text.length);
    }

    private void document(Tokens tokens, int start, int end) {
        int done = start;
        while (tokens.next()) {
            if (tokens.kind == Tokens.Kind.KEY || tokens.kind == Tokens.Kind.STRING) {
                between(done, tokens.start - 1);
                if ("{[\"".indexOf(text.at(text.skipSpace(tokens.start, 1))) >= 0) {
                    document(tokens.inside(), tokens.start, tokens.end);
                } else {
                    piece(tokens.start, tokens.end);
                }
                done = tokens.end + 1;
            }
        }
        between(done, end);
    }

    private void between(int start, int end) {
        if (!text.isStructure(start, end)) {
            piece(start, end);
            return;
        }
        for (int i = start; i < end; i++) {
            if (Ascii.isDigit(text.at(i)) || text.at(i) == '-') {
                int from = i;
                while (Ascii.isInNumber(text.at(i))) {
                    i++;
                }
                piece(from, i);
            }
        }
    }

    private void piece(int start, int end) {
        if (start < end && text.bytes[start] != FlatText.BLANK) {
            visitor.visit(start, end);
        }
    }
}
