package io.keyhit.job;

import java.util.List;
import java.util.Locale;

/** The keys of a job. Those with help text are plain enough to be flags of {@code keyhit lookup} as well. */
public enum Key {
    PARAMETERS,
    CONNECTIONS,
    SOURCE,
    LOOKUPS,
    STEPS,
    TARGET,
    TARGETS,
    REJECTS,
    EXPECT,
    ON_BAD_ROW("ACTION", "For a source row with the wrong field count or a bad value: fail (default) or reject."),
    TIME_ZONE("ZONE", "The zone of times without an offset, such as Europe/Oslo."),

    URL,
    USER,
    PASSWORD,
    DRIVER,

    FILE,
    CONNECTION,
    TABLE,
    QUERY,
    WHERE,
    FILTER("CONDITION", "Use only the rows that meet this."),
    TYPES,
    SORTED("", "The rows ascend by the equality key, so that merge can serve the lookup."),
    FORMAT("NAME", "The file's format: csv."),
    DELIMITER("CHAR", "Default: whichever of comma, semicolon, tab and bar the header uses."),
    QUOTE("CHAR", "The quote character, or none. Default: the double quote."),
    HEADER("", "Whether the first row names the columns. Default: true."),
    COLUMNS("NAMES", "The columns' names in a file without a header."),
    SKIP_ROWS("N", "Lines to pass over above the header."),
    ENCODING("CHARSET", "Default: UTF-8, or what a byte-order mark says."),
    NULLS("TEXTS", "Text that means NULL, besides an empty field. Default: none, so NA is a value."),
    DECIMAL_MARK("CHAR", "A point (default) or a comma."),
    PAD_SHORT_ROWS("", "Fill a row that has too few fields with NULLs. Default: it is a bad row."),

    MATCH,
    RETURN(
            "COLUMNS",
            "Reference columns to add, each as 'column' or 'column AS name'. Default: all that the match does not name."),
    DEFAULT,
    FOUND("NAME", "Add a boolean column that says whether the row had a match."),
    ON_MISS("ACTION", "For a row without a match: continue (default), drop, reject or fail."),
    CONDITION("CONDITION", "A further test of the incoming row and its matches."),
    ON_UNMET("ACTION", "For a row that fails the condition: continue (default), drop, reject or fail."),
    ON_MULTIPLE("CHOICE", "For several matches: first (default), last, any, all, reject or fail."),
    ORDER_BY("COLUMNS", "The order of matches, each column with optional DESC. Default: the file's order."),
    NULL_ORDER("WHERE", "Whether NULL sorts high (default) or low."),
    IGNORE_CASE("", "Match text whatever its letter case. Default: false."),
    TRIM("", "Ignore blanks around text when matching. Default: true for a file."),
    NULL_KEYS("RULE", "Whether NULL equals NULL: never (default) or match."),
    NULL_BOUNDS("RULE", "A range's NULL bound is open (default), or never matches."),
    STRATEGY,
    BLOCKING_KEY("TERM", "An equality term that the match implies, by which only some reference rows are loaded."),
    PERSIST("NAME", "Keep the built cache under this name, for later runs to open without loading it."),
    REFRESH(
            "RULE",
            "When to build that cache again: an age such as 12h, or manual. Default: when the file has changed."),

    DYNAMIC,
    SET,
    INSERT,
    UPDATE,
    UPDATE_WHEN,
    IGNORE_CHANGES,
    IGNORE_NULLS,
    RETURN_OLD,
    FLAG,
    HISTORY,
    WRITE_BACK,
    FROM,
    TO,
    AT,
    OPEN_END,
    CURRENT,
    OVERWRITE,

    LOOKUP,
    WITH,
    DERIVE,
    SEQUENCE,
    COLUMN,
    AFTER,
    AGGREGATE,
    BY,
    VALUES,
    SORT,
    WHEN,
    MODE,
    KEYS,
    ON_MISSING,
    TYPE,
    MIN_ROWS("N", "Publish nothing unless this many rows were read."),
    MAX_REJECTS("N[%]", "Publish nothing if more rows are rejected."),
    MAX_MISSES("N[%]", "Publish nothing if more probes miss.");

    /** The keys that say how to read one file. */
    public static final List<Key> FILE_OPTIONS = List.of(
            FORMAT, DELIMITER, QUOTE, HEADER, COLUMNS, SKIP_ROWS, ENCODING, NULLS, DECIMAL_MARK, PAD_SHORT_ROWS);

    /** The plain keys that say what a lookup does. */
    public static final List<Key> LOOKUP_OPTIONS = List.of(
            RETURN,
            FOUND,
            ON_MISS,
            CONDITION,
            ON_UNMET,
            ON_MULTIPLE,
            ORDER_BY,
            NULL_ORDER,
            IGNORE_CASE,
            TRIM,
            NULL_KEYS,
            NULL_BOUNDS,
            BLOCKING_KEY,
            PERSIST,
            REFRESH);

    public static final List<Key> JOB_OPTIONS = List.of(ON_BAD_ROW, TIME_ZONE);
    public static final List<Key> EXPECTATIONS = List.of(MIN_ROWS, MAX_REJECTS, MAX_MISSES);

    /** Keys of the job language that this version cannot honour, and which must not pass for typing mistakes. */
    public static final List<String> UNSUPPORTED = List.of("file_list", "widths", "sheet");

    private final String valueLabel;
    private final String help;

    Key() {
        this("", "");
    }

    Key(String valueLabel, String help) {
        this.valueLabel = valueLabel;
        this.help = help;
    }

    /** What a flag's value is called; empty for true or false. */
    public String valueLabel() {
        return valueLabel;
    }

    public String help() {
        return help;
    }

    /** The key as it is written. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
