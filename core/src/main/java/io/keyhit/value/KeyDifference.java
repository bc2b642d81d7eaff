package io.keyhit.value;

/** A way in which two spellings of one key can differ. {@link LooseKey} undoes them in this order. */
public enum KeyDifference {
    /** Spaces and tabs around the text. */
    OUTER_BLANKS("blanks around the text"),
    /** An accent that is part of its letter in one, and a character of its own in the other. */
    UNICODE_FORM("Unicode form"),
    /** Such as full-width digits and ligatures. */
    COMPATIBILITY_FORM("Unicode compatibility form"),
    /** Blanks anywhere, line breaks, and characters that show as a blank or not at all. */
    OTHER_BLANKS("inner or invisible blanks"),
    LETTER_CASE("letter case"),
    NUMBER_SPELLING("number spelling"),
    LEADING_ZEROS("leading zeros");

    private final String words;

    KeyDifference(String words) {
        this.words = words;
    }

    /** Its name in a sentence, as in "but for letter case". */
    public String words() {
        return words;
    }

    /** What makes such keys match, to follow "use". {@code column} is the reference's; empty for an expression. */
    public String setting(String column) {
        String bothSides = " on both sides of the term";
        String asNumbers = column.isEmpty() ? "TO_DECIMAL(...)" + bothSides : "types: {" + column + ": number}";
        return switch (this) {
            case OUTER_BLANKS -> "trim: true";
            case UNICODE_FORM -> "NORMALIZE(...)" + bothSides;
            case COMPATIBILITY_FORM -> "NORMALIZE(..., 'NFKC')" + bothSides;
            case OTHER_BLANKS -> "REG_REPLACE(..., '[\\s\\pZ\\p{Cf}]', '')" + bothSides;
            case LETTER_CASE -> "ignore_case: true";
            case NUMBER_SPELLING -> asNumbers;
            case LEADING_ZEROS -> asNumbers + " if all keys are numbers, or else LTRIM(..., '0')" + bothSides;
        };
    }
}
