package io.keyhit.migrate.formula;

import io.keyhit.migrate.export.Element;
import io.keyhit.migrate.graph.Refusal;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the names in one of PowerCenter's expressions stand for in the job. */
public interface Scope {
    /** The port's value, or null if there is no such port. */
    @Nullable
    Value port(String name);

    Surroundings surroundings();

    /** The scope of an aggregate function's arguments. */
    default Scope ofRows(String function) {
        throw new Refusal(
                "it has " + function + " outside an Aggregator's output, or inside another aggregate function.");
    }

    /** A column that each row computes from its value in the row before, which starts as {@code first}. */
    default Value running(String name, Value first, UnaryOperator<String> next) {
        throw new Refusal("it keeps a running value of " + name + " outside an Expression's output port.");
    }

    /** What is the same for all expressions of a transformation. */
    interface Surroundings {
        Casts casts();

        /** A parameter or a variable, named with its dollar signs. */
        Value variable(String name);

        /** The text that is pasted in the place of a parameter, or null if it is a value. */
        @Nullable
        String pasted(String name);

        boolean declares(String name);

        Kind kindOf(String name);

        /** The default of a parameter, as it is written. */
        String defaultOf(String name);

        Value call(String lookup, List<Value> arguments);

        Element macro(String name);

        void note(String difference);
    }
}
