package io.keyhit.job;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;

/** An expression as it was written. */
public record Code(String text, Place place, Node.Style style, boolean joinsLines) {
    static final String QUOTING_HINT = "If this is an expression, put all of it in double quotes or under |-.";

    private static final int SHOWN_AROUND = 60;

    /** A mistake, shown under the character at {@code at}. */
    public KeyhitException mistake(int at, String message) {
        int lineStart = at == 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;
        int lineEnd = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at);
        int from = Math.max(lineStart, at - SHOWN_AROUND);
        String shown =
                text.substring(from, Math.min(lineEnd, at + SHOWN_AROUND)).replace('\t', ' ');
        return place.mistake(message + "\n    " + shown + "\n    " + " ".repeat(text.codePointCount(from, at)) + "^");
    }

    /** The mistake of a name that nothing has. In double quotes it may well be meant as text. */
    public KeyhitException unknownName(int at, String message) {
        return mistake(at, message + (text.startsWith("\"", at) ? " Text goes in single quotes." : ""));
    }

    /** A mistake that YAML may have caused, by splitting the expression at a comma or eating its quotes. */
    public KeyhitException misread(int at, String message) {
        return mistake(
                at,
                switch (style) {
                    case VERBATIM -> message;
                    case DOUBLE_QUOTED ->
                        message + " YAML removes the outer double quotes; under |- an expression stays as written.";
                    case PLAIN, SINGLE_QUOTED, FOLDED ->
                        message
                                + " If YAML split or changed the expression, put all of it in double quotes or under |-.";
                });
    }
}
