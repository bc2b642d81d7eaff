package io.keyhit.expression;

import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import io.keyhit.value.Lineage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a function, while it is being bound. */
public record Invocation(String function, List<Bound> arguments, int at, Typing typing) {
    public int count() {
        return arguments.size();
    }

    /** The argument, of whatever type it has. */
    public Bound argument(int index) {
        return arguments.get(index);
    }

    /** The argument as text; a number or date in its own spelling. */
    public Bound text(int index) {
        return typing.convert(argument(index), Type.TEXT);
    }

    public Bound number(int index) {
        return typing.convert(argument(index), Type.NUMBER);
    }

    public Bound condition(int index) {
        return typing.convert(argument(index), Type.BOOLEAN);
    }

    /** The argument as a date or a timestamp on the job's clock. */
    public Bound time(int index) {
        return typing.localTime(argument(index));
    }

    /** The argument's text if it is the same in every row and not NULL. */
    public @Nullable String constantText(int index) {
        Vector value = argument(index).constant();
        return value == null || value.isNull(0)
                ? null
                : value.text(Selection.all(1)).string(0);
    }

    /** A mistake in the job, shown under an argument. */
    public KeyhitException mistake(int index, String message) {
        return typing.code().mistake(argument(index).at(), message);
    }

    /** The column that a value which cannot be computed is blamed on. */
    public String blamed() {
        return typing.blamed(arguments);
    }

    /** The call's result. It is computed once, here, if the arguments are constants. */
    public Bound result(Type type, Evaluator evaluator) {
        return typing.result(type, List.of(), evaluator, arguments, at);
    }

    /** A result that is one of the {@linkplain Typing#common common} values, and so of their type. */
    public Bound resultLike(Bound value, Evaluator evaluator) {
        Bound result = typing.result(value.type(), value.column().samples(), evaluator, arguments, at);
        return new Bound(
                result.column().from(Lineage.computed(value.provenance())), result.evaluator(), result.source(), at);
    }
}
