package io.keyhit.expression.function;

import static io.keyhit.data.Type.INTEGER;
import static io.keyhit.data.Type.NUMBER;
import static io.keyhit.data.Type.TEXT;

import io.keyhit.data.Limits;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.Type;
import io.keyhit.error.Wording;
import io.keyhit.expression.Bound;
import io.keyhit.expression.BuiltIn;
import io.keyhit.expression.Concatenation;
import io.keyhit.expression.Evaluator;
import io.keyhit.expression.Invocation;
import io.keyhit.value.Inference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Functions that measure, cut, pad and respell text. */
final class TextFunctions {
    private static final List<String> NORMAL_FORMS = List.of("NFC", "NFD", "NFKC", "NFKD");

    /** For A to Z. A 0 parts two equal digits, and a dash does not. */
    private static final String SOUNDEX_DIGITS = "0123012-02245501262301-202";

    private static final int SOUNDEX_LENGTH = 4;

    static final List<BuiltIn> ALL = List.of(
            new BuiltIn("ASCII(text)", "The same as `CHRCODE`.", TextFunctions::firstCodePoint),
            new BuiltIn(
                    "CHR(code)",
                    "The character with that Unicode code point.",
                    call -> Scalar.of(call, NUMBER).giving(TEXT, TextFunctions::character)),
            new BuiltIn(
                    "CHRCODE(text)",
                    "The Unicode code point of the first character, or NULL for empty text.",
                    TextFunctions::firstCodePoint),
            new BuiltIn(
                    "CONCAT(text, text, ...)",
                    "The texts joined, skipping NULL. It is NULL only if all are.",
                    TextFunctions::concat),
            new BuiltIn(
                    "INITCAP(text)",
                    "Each word with a capital first and the rest in lower case. A word is a run of letters and digits.",
                    call -> Scalar.of(call, TEXT).giving(TEXT, LetterCase::capitalize)),
            new BuiltIn(
                    "LENGTH(text)",
                    "The number of characters.",
                    call -> Scalar.of(call, TEXT)
                            .giving(INTEGER, row -> row.setWhole(row.text(0).characters()))),
            new BuiltIn(
                    "LOWER(text)",
                    "The text in lower case.",
                    call -> Scalar.of(call, TEXT).giving(TEXT, LetterCase::lower)),
            new BuiltIn(
                    "LPAD(text, length [, padding])",
                    "The text filled on the left to the length, with spaces or the padding. Longer text loses its end. A negative length gives NULL.",
                    call -> pad(call, true)),
            new BuiltIn(
                    "LTRIM(text [, characters])",
                    "The text without leading spaces, or without any of the characters at its start.",
                    call -> trim(call, " ", true, false)),
            new BuiltIn(
                    "NORMALIZE(text [, form])",
                    "The text in a Unicode normalization form: `'NFC'` (the default), `'NFD'`, `'NFKC'` or `'NFKD'`.",
                    TextFunctions::normalize),
            new BuiltIn(
                    "REVERSE(text)",
                    "The characters in reverse order.",
                    call -> Scalar.of(call, TEXT).giving(TEXT, TextFunctions::reverse)),
            new BuiltIn(
                    "RPAD(text, length [, padding])", "As `LPAD`, but filled on the right.", call -> pad(call, false)),
            new BuiltIn(
                    "RTRIM(text [, characters])",
                    "The text without trailing spaces, or without any of the characters at its end.",
                    call -> trim(call, " ", false, true)),
            new BuiltIn(
                    "SOUNDEX(text)",
                    "The American Soundex code of the letters A to Z in the text, or NULL if it has none.",
                    call -> Scalar.of(call, TEXT).giving(TEXT, TextFunctions::soundex)),
            new BuiltIn(
                    "SUBSTR(text, start [, length])",
                    "The characters from `start`, to the end or for the length. A negative `start` counts from the end; 0, or one before the beginning, is 1. A length below 1 gives `''`.",
                    call -> Scalar.of(call, TEXT, NUMBER).giving(TEXT, TextFunctions::substring)),
            new BuiltIn(
                    "TRIM(text [, characters])",
                    "The text without spaces and tabs, or without any of the characters, at both ends.",
                    call -> trim(call, " \t", true, true)),
            new BuiltIn(
                    "UPPER(text)",
                    "The text in upper case, in which `ß` is `SS`.",
                    call -> Scalar.of(call, TEXT).giving(TEXT, LetterCase::upper)));

    private TextFunctions() {}

    private static Bound firstCodePoint(Invocation call) {
        return Scalar.of(call, TEXT).giving(INTEGER, row -> {
            Span text = row.text(0);
            if (!text.isEmpty()) {
                row.setWhole(text.codePointAt(text.start()));
            }
        });
    }

    private static void character(Row row) {
        long code = row.whole(0);
        if (code < 0
                || code > Character.MAX_CODE_POINT
                || (code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE)) {
            throw BadValue.in(0, "is not the code point of a character.");
        }
        row.setText(Character.toString((int) code));
    }

    private static Bound concat(Invocation call) {
        List<Evaluator> parts = new ArrayList<>();
        for (int i = 0; i < call.count(); i++) {
            parts.add(call.text(i).evaluator());
        }
        return call.result(TEXT, new Concatenation(parts, call.blamed()));
    }

    private static void substring(Row row) {
        Span text = row.text(0);
        long position = row.whole(1);
        int start = position < 0 ? text.fromEnd(-position) : text.forward(text.start(), position - 1);
        row.setPart(start, text.forward(start, row.whole(2, Long.MAX_VALUE)));
    }

    private static Bound trim(Invocation call, String usual, boolean leading, boolean trailing) {
        Setting<CharacterSet> setting = Setting.of(call, 1, CharacterSet::of, usual);
        Bound result = Scalar.of(call, TEXT).giving(TEXT, row -> {
            Span text = row.text(0);
            CharacterSet trimmed = setting.in(row);
            int start = leading ? trimmed.skipLeading(text) : text.start();
            row.setPart(start, trailing ? trimmed.skipTrailing(text, start) : text.end());
        });
        // Numbers and dates without their blanks are still to be ordered as numbers and dates.
        Bound text = call.argument(0);
        boolean staysUntyped = call.count() == 1
                && text.type() == Type.UNTYPED
                && (Inference.areNumbersOrDates(text.column().samples())
                        || Inference.areUnknown(text.column().samples()));
        return staysUntyped ? call.resultLike(text, result.evaluator()) : result;
    }

    private static Bound pad(Invocation call, boolean left) {
        Setting<Span> padding = Setting.of(call, 2, Span::of, " ");
        return Scalar.of(call, TEXT, NUMBER, TEXT).giving(TEXT, row -> {
            Span text = row.text(0);
            long length = row.whole(1);
            if (length < 0) {
                return;
            }
            long missing = length - text.characters();
            appendPadding(row, padding.in(row), left ? missing : 0);
            row.append(text, text.start(), text.forward(text.start(), length));
            appendPadding(row, padding.in(row), left ? 0 : missing);
            row.endText();
        });
    }

    private static void appendPadding(Row row, Span padding, long characters) {
        if (characters <= 0 || padding.isEmpty()) {
            return;
        }
        int count = (int) Math.min(characters, Limits.ROW_BYTES + 1L);
        if (padding.size() == 1) {
            TextBuilder out = row.room(count);
            Arrays.fill(out.reserve(count), out.position(), out.position() + count, padding.bytes()[padding.start()]);
            out.moveTo(out.position() + count);
            return;
        }
        int each = padding.characters();
        int lastEnd = padding.forward(padding.start(), count % each);
        TextBuilder out = row.room((long) (count / each) * padding.size() + lastEnd - padding.start());
        for (int i = count / each; i > 0; i--) {
            out.append(padding.bytes(), padding.start(), padding.size());
        }
        row.append(padding, padding.start(), lastEnd);
    }

    private static void reverse(Row row) {
        Span text = row.text(0);
        for (int end = text.end(); end > text.start(); end = text.previous(end)) {
            row.append(text, text.previous(end), end);
        }
        row.endText();
    }

    private static Bound normalize(Invocation call) {
        Setting<String> setting = Setting.of(call, 1, TextFunctions::normalForm, "NFC");
        return Scalar.of(call, TEXT).giving(TEXT, row -> {
            String form = setting.in(row);
            if (row.text(0).isAscii()) {
                row.setText(row.text(0));
            } else {
                Unicode.normalize(row, form);
            }
        });
    }

    private static String normalForm(String name) {
        String form = name.strip().toUpperCase(Locale.ROOT);
        if (!NORMAL_FORMS.contains(form)) {
            throw new IllegalArgumentException("there is no Unicode form " + Wording.quote(name) + ". The forms are "
                    + Wording.list(NORMAL_FORMS) + ".");
        }
        return form;
    }

    private static void soundex(Row row) {
        Span text = row.text(0);
        TextBuilder code = row.room(SOUNDEX_LENGTH);
        char previous = '0';
        for (int at = text.start(); at < text.end() && code.length() < SOUNDEX_LENGTH; at++) {
            if (LetterCase.isAsciiLetter(text.bytes()[at])) {
                int letter = LetterCase.fold(text.bytes()[at]) - 'a';
                char digit = SOUNDEX_DIGITS.charAt(letter);
                if (code.length() == 0) {
                    code.appendAscii((char) ('A' + letter));
                } else if (digit > '0' && digit != previous) {
                    code.appendAscii(digit);
                }
                previous = digit == '-' ? previous : digit;
            }
        }
        if (code.length() > 0) {
            code.appendDigits(0, SOUNDEX_LENGTH - code.length());
            row.endText();
        }
    }
}
