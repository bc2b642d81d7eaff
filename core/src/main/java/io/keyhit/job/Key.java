package io.keyhit.job;

import static io.keyhit.job.Shape.Scalar.BOOLEAN;
import static io.keyhit.job.Shape.Scalar.COUNT;
import static io.keyhit.job.Shape.Scalar.TYPE_NAME;
import static io.keyhit.job.Shape.Scalar.VALUE;
import static io.keyhit.job.Shape.either;
import static io.keyhit.job.Shape.keysOf;
import static io.keyhit.job.Shape.listOf;
import static io.keyhit.job.Shape.mapOf;
import static io.keyhit.job.Shape.oneOf;

import java.util.List;
import java.util.Locale;

/**
 * The keys of a job, each with its shape and help, from which the {@link JobSchema} is made. Those that are flags of
 * {@code keyhit lookup} as well, and take more than true or false, name their value.
 */
@SuppressWarnings("ImmutableEnumChecker") // Shapes are records of enum constants and unmodifiable lists.
public enum Key {
    PARAMETERS(
            mapOf(either(VALUE, keysOf(Part.PARAMETER))),
            "Each name with its default. Use one as $$NAME in expressions and SQL, or as ${NAME} in paths."),
    CONNECTIONS(mapOf(keysOf(Part.CONNECTION)), "The databases, by name."),
    SOURCE(keysOf(Part.SOURCE), "The table whose rows are enriched."),
    LOOKUPS(mapOf(keysOf(Part.LOOKUP)), "The lookups, by name. Without steps, each is applied in this order."),
    STEPS(listOf(keysOf(Part.STEP)), "What the rows go through, in order."),
    TARGET(listOf(keysOf(Part.TARGET)), "Where the rows go. Default: standard output."),
    TARGETS(listOf(keysOf(Part.TARGET)), "Several targets. A row goes to each whose when it meets."),
    REJECTS(keysOf(Part.REJECTS), "The file for rejected rows."),
    EXPECT(keysOf(Part.EXPECT), "What a run must meet before anything is published."),
    ON_BAD_ROW(
            oneOf(JobReader.OnBadRow.values()),
            "ACTION",
            "For a source row with the wrong field count or a bad value: fail (default) or reject."),
    TIME_ZONE(VALUE, "ZONE", "The zone of times without an offset, such as Europe/Oslo."),

    URL(VALUE, "The JDBC URL."),
    USER(VALUE, "The database user."),
    PASSWORD(VALUE, "Best written as ${NAME}, which a parameter or the environment fills."),
    DRIVER(VALUE, "The jar of a JDBC driver that is not bundled."),

    FILE(listOf(VALUE), "The file to read, relative to the job file. A glob or a list is one table."),
    FILE_LIST(VALUE, "A file that lists the files to read, one path a line, relative to itself."),
    CONNECTION(VALUE, "The name of one of the job's connections."),
    TABLE(VALUE, "A table in that database."),
    QUERY(VALUE, "SQL to read in place of a table."),
    WHERE(VALUE, "A condition in SQL that the rows must meet, without the word WHERE."),
    FILTER(VALUE, "CONDITION", "Use only the rows that meet this."),
    TYPES(mapOf(TYPE_NAME), "Columns with their types. A date or timestamp may name its format."),
    SORTED(BOOLEAN, "The rows ascend by the equality key, so that merge can serve the lookup."),
    FORMAT(
            oneOf(Format.values()),
            "NAME",
            "What is read: csv, fixed, xlsx, parquet or jsonl. Default: by the extension, else csv."),
    DELIMITER(VALUE, "CHAR", "Default: whichever of comma, semicolon, tab and bar the header uses."),
    QUOTE(VALUE, "CHAR", "The quote character, or none. Default: the double quote."),
    HEADER(BOOLEAN, "Whether the first row names the columns. Default: true."),
    COLUMNS(listOf(VALUE), "NAMES", "The columns' names in a file without a header."),
    WIDTHS(
            either(VALUE, mapOf(COUNT)),
            "COLUMN=N,...",
            "The columns of a fixed-width file, with their widths in characters."),
    SHEET(VALUE, "NAME", "The sheet to read, if the workbook has several."),
    SKIP_ROWS(COUNT, "N", "Lines to pass over above the header."),
    ENCODING(VALUE, "CHARSET", "Default: UTF-8, or what a byte-order mark says."),
    NULLS(listOf(VALUE), "TEXTS", "Text that means NULL, besides an empty field. Default: none, so NA is a value."),
    DECIMAL_MARK(VALUE, "CHAR", "A point (default) or a comma."),
    PAD_SHORT_ROWS(BOOLEAN, "Fill a row that has too few fields with NULLs. Default: it is a bad row."),

    MATCH(listOf(VALUE), "Terms that must all hold: a column that is equal on both sides, or a condition."),
    RETURN(
            listOf(VALUE),
            "COLUMNS",
            "Reference columns to add, each as 'column' or 'column AS name'. Default: all that the match does not name."),
    DEFAULT(
            mapOf(VALUE),
            "Returned columns with their values for rows without a match. Unquoted, $$NAME, NULL and SYSDATE are not text. Default: NULL."),
    FOUND(VALUE, "NAME", "Add a boolean column that says whether the row had a match."),
    ON_MISS(
            oneOf(Policies.Action.values()),
            "ACTION",
            "For a row without a match: continue (default), drop, reject or fail."),
    CONDITION(VALUE, "CONDITION", "A further test of the incoming row and its matches."),
    ON_UNMET(
            oneOf(Policies.Action.values()),
            "ACTION",
            "For a row that fails the condition: continue, drop, reject or fail. Default: as on_miss if all its matches fail, else continue."),
    ON_MULTIPLE(
            oneOf(Policies.OnMultiple.values()),
            "CHOICE",
            "For several matches: first (default), last, any, all, reject or fail."),
    ORDER_BY(
            listOf(VALUE),
            "COLUMNS",
            "The order of matches, each column with optional DESC. Default: the file's order."),
    NULL_ORDER(oneOf(LookupReader.NullOrder.values()), "WHERE", "Whether NULL sorts high (default) or low."),
    IGNORE_CASE(BOOLEAN, "Match text whatever its letter case. Default: false."),
    TRIM(BOOLEAN, "Ignore blanks around text when matching. Default: true for a file."),
    NULL_KEYS(oneOf(LookupReader.NullKeys.values()), "RULE", "Whether NULL equals NULL: never (default) or match."),
    NULL_BOUNDS(
            oneOf(LookupSpec.NullBounds.OPEN, LookupSpec.NullBounds.NEVER),
            "RULE",
            "A range's NULL bound is open (default), or never matches."),
    STRATEGY(oneOf(Strategy.values()), "How the lookup is served. Default: auto."),
    PARTITIONING(
            oneOf(Partitioning.values()),
            "On Spark: entire (default) gives each executor the whole cache, and hash shuffles both sides by the equality key."),
    BLOCKING_KEY(
            listOf(VALUE),
            "TERM",
            "An equality term that the match implies, by which only some reference rows are loaded."),
    PERSIST(VALUE, "NAME", "Keep the built cache under this name, for later runs to open without loading it."),
    REFRESH(
            either(VALUE, keysOf(Part.REFRESH)),
            "RULE",
            "When to build that cache again: an age such as 12h, or manual. Default: when the file has changed."),

    DYNAMIC(either(BOOLEAN, keysOf(Part.DYNAMIC)), "Let each row change the cache, so that later rows see it."),
    SET(
            listOf(either(VALUE, mapOf(VALUE))),
            "Reference columns to fill: names of incoming columns, or 'column: expression'."),
    INSERT(BOOLEAN, "Whether new keys are added. Default: true."),
    UPDATE(BOOLEAN, "Whether changed rows are updated. Default: true."),
    UPDATE_WHEN(VALUE, "A further test for updates."),
    IGNORE_CHANGES(listOf(VALUE), "Columns that are written with an update but do not cause one."),
    IGNORE_NULLS(listOf(VALUE), "Columns that an incoming NULL leaves alone."),
    RETURN_OLD(BOOLEAN, "Return the values from before the change. Default: false."),
    FLAG(VALUE, "The added column that is 0 for unchanged, 1 for inserted and 2 for updated. Default: NewLookupRow."),
    HISTORY(keysOf(Part.HISTORY), "Keep each key's versions, as a type 2 dimension does."),
    WRITE_BACK(BOOLEAN, "Apply the changes to the reference, together with the targets. Default: false."),
    FROM(VALUE, "The column in which a version starts."),
    TO(VALUE, "The column in which a version ends, exclusive."),
    AT(VALUE, "The time of the incoming row, as an expression."),
    OPEN_END(VALUE, "The end of a current version, besides NULL."),
    CURRENT(
            mapOf(listOf(VALUE)),
            "A column with its values for current and closed versions, as in {is_current: [Y, N]}."),
    OVERWRITE(listOf(VALUE), "Columns whose changes go to all of a key's versions and make no new one."),

    LOOKUP(VALUE, "Apply the lookup of this name."),
    WITH(mapOf(VALUE), "Incoming names of the match, each with the expression that it stands for in this step."),
    DERIVE(mapOf(VALUE), "Columns with their expressions. Each sees the earlier ones."),
    SEQUENCE(either(VALUE, keysOf(Part.SEQUENCE)), "Number the rows in a column."),
    COLUMN(VALUE, "The column that takes the numbers."),
    AFTER(VALUE, "An expression for the number before the first. Default: 0."),
    AGGREGATE(keysOf(Part.AGGREGATE), "Make one row of each group."),
    BY(listOf(VALUE), "The columns to group by."),
    VALUES(mapOf(VALUE), "Columns with their expressions, such as SUM(amount)."),
    SORT(listOf(VALUE), "Sort by these columns, each with optional DESC."),
    REPEAT(keysOf(Part.REPEAT), "Hand on each row several times, and number the copies."),
    TIMES(VALUE, "An expression for the number of copies."),
    UNION(keysOf(Part.SOURCE), "Another table, whose rows follow these."),
    WHEN(VALUE, "The condition for a row to come here. The word otherwise takes those that met no other."),
    MODE(oneOf(LoadSpec.Mode.values()), "How the table is written. Default: append."),
    KEYS(listOf(VALUE), "The columns by which update, upsert and delete find a row."),
    ON_MISSING(
            oneOf(TargetReader.OnMissing.values()),
            "For a key that the table lacks. Default: fail for update, skip for delete."),
    TYPE(TYPE_NAME, "The parameter's type. A date or timestamp may name its format."),
    MIN_ROWS(COUNT, "N", "Publish nothing unless this many rows were read."),
    MAX_REJECTS(VALUE, "N[%]", "Publish nothing if more rows are rejected."),
    MAX_MISSES(VALUE, "N[%]", "Publish nothing if more probes miss.");

    /** The keys that say how to read one file. */
    public static final List<Key> FILE_OPTIONS = List.of(
            FORMAT,
            DELIMITER,
            QUOTE,
            HEADER,
            COLUMNS,
            WIDTHS,
            SHEET,
            SKIP_ROWS,
            ENCODING,
            NULLS,
            DECIMAL_MARK,
            PAD_SHORT_ROWS);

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

    private final Shape shape;
    private final String valueLabel;
    private final String help;

    Key(Shape shape, String help) {
        this(shape, "", help);
    }

    Key(Shape shape, String valueLabel, String help) {
        this.shape = shape;
        this.valueLabel = valueLabel;
        this.help = help;
    }

    Shape shape() {
        return shape;
    }

    /** The words that are all that the key takes, or none. */
    public List<String> choices() {
        return shape instanceof Shape.Choice choice ? choice.names() : List.of();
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
