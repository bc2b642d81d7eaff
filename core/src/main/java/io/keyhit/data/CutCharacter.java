package io.keyhit.data;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;

/** A string holds half of a surrogate pair. In UTF-8 that would turn into a question mark, and could match one. */
public final class CutCharacter extends KeyhitException {
    private CutCharacter(String before) {
        super(
                Owner.DATA,
                "the text has half of a surrogate pair after " + Wording.quote(before)
                        + ", and so is not Unicode. Cut strings only between characters.",
                null);
    }

    /** Throws one if the text has such a half. */
    public static void check(String text) {
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            if (Character.isSurrogate(text.charAt(at)) && Character.isBmpCodePoint(text.codePointAt(at))) {
                throw new CutCharacter(text.substring(0, at));
            }
        }
    }

    /** The same failure, with its place among a table's rows, which count from 1. */
    public KeyhitException in(String table, long row, String column) {
        return data(table + ", row " + row + ", column " + column + ": " + getMessage());
    }
}
