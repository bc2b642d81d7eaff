package io.keyhit.expression.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.data.Batch;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.error.Place;
import io.keyhit.expression.Binder;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Environment;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Parser;
import io.keyhit.expression.Scope;
import io.keyhit.expression.Typing;
import io.keyhit.job.Code;
import io.keyhit.job.Node;
import io.keyhit.value.Collation;
import io.keyhit.value.Column;
import io.keyhit.value.Conversions;
import io.keyhit.value.Sample;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The columns that a file of cases has declared so far, and the scope in which its expressions are evaluated. */
final class CaseTable implements Scope {
    private static final Environment ENVIRONMENT = new Environment(
            Map.of(), LocalDateTime.parse("2024-02-29T06:30:15.123456789"), new Conversions(null), new Functions());

    private final Map<String, Declared> columns;

    private record Declared(String option, List<String> values) {}

    CaseTable() {
        this(Map.of());
    }

    private CaseTable(Map<String, Declared> columns) {
        this.columns = columns;
    }

    /** With a column declared as {@code name [option] = value | value}. */
    CaseTable with(String declaration) {
        String[] sides = declaration.split(" = ", 2);
        String[] words = sides[0].split(" ", 2);
        Map<String, Declared> more = new HashMap<>(columns);
        more.put(words[0], new Declared(words.length > 1 ? words[1] : "", split(sides[1])));
        return new CaseTable(more);
    }

    static List<String> split(String values) {
        return List.of(values.split(" \\| ", -1));
    }

    /** What the first rows give, written as in a case. Unselected rows lie between them, and must be left alone. */
    List<String> evaluate(String expression, int count) {
        Code code = new Code(expression, new Place("case"), Node.Style.VERBATIM, false);
        Bound bound =
                new Binder(new Typing(ENVIRONMENT, code, Collation.EXACT, false, ""), this).bind(Parser.parse(code));
        Batch batch = Batch.scratch(new Vector[0], 2 * count);
        Selection rows = batch.rows().where(row -> row % 2 == 1);
        TextVector results = bound.evaluator().evaluate(batch, rows).text(rows);
        List<String> shown = new ArrayList<>();
        for (int row = 1; row < batch.size(); row += 2) {
            assertThat(batch.error(row - 1))
                    .as("the error of an unselected row")
                    .isNull();
            RowError error = batch.error(row);
            shown.add(error == null ? show(results, row) : show(error));
        }
        return shown;
    }

    private static String show(TextVector results, int row) {
        String value = results.string(row);
        return results.isNull(row)
                ? "NULL"
                : value.isEmpty() || !value.equals(value.strip()) ? "'" + value + "'" : value;
    }

    private static String show(RowError error) {
        return (error.effect() == RowError.Effect.FAIL ? "!stop " : "!bad ")
                + error.message().get();
    }

    @Override
    public Bound column(Expr.Name name, Code code) {
        Declared declared = columns.get(name.name());
        if (declared == null) {
            return null;
        }
        TextVector spread = spread(declared.values());
        Bound untyped = new Bound(
                new Column(name.name(), Type.UNTYPED, List.of(sample(name.name(), declared))),
                (batch, rows) -> spread,
                declared.option().equals("reference") ? Bound.Source.REFERENCE : Bound.Source.ROW,
                0);
        return switch (declared.option()) {
            case "", "reference", "decimal_comma" -> untyped;
            default ->
                new Typing(ENVIRONMENT, code, Collation.EXACT, false, "")
                        .convert(untyped, Type.valueOf(declared.option()));
        };
    }

    /** The values in the odd rows of a vector that is longer than any batch. */
    private static TextVector spread(List<String> values) {
        TextBuilder text = new TextBuilder(2 * values.size() + 5);
        for (int i = 0; i < values.size(); i++) {
            text.set(2 * i, "unselected é");
            set(text, 2 * i + 1, values.get(i));
        }
        return text.build();
    }

    private static void set(TextBuilder text, int row, String value) {
        if (!value.equals("NULL")) {
            text.set(row, value.replaceAll("^'(.*)'$", "$1"));
        }
    }

    private static Sample sample(String name, Declared declared) {
        int size = declared.values().size();
        TextBuilder text = new TextBuilder(size);
        for (int row = 0; row < size; row++) {
            set(text, row, declared.values().get(row));
        }
        Batch only = Batch.scratch(new Vector[] {text.build()}, size);
        Sample.Head head = new Sample.Head() {
            @Override
            public Batch batch(int index) {
                return index == 0 ? only : null;
            }

            @Override
            public List<Sample> samples() {
                return List.of();
            }
        };
        return new Sample(head, 0, name, declared.option().equals("decimal_comma") ? ',' : '.');
    }

    @Override
    public String lacks(Expr.Name name) {
        return "there is no column " + name.name() + ".";
    }

    @Override
    public Bound call(Expr.LookupCall call, List<Bound> arguments, Code code) {
        throw code.mistake(call.at(), "there are no lookups.");
    }
}
