package io.keyhit.pushdown;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Evaluator;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlValues;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value that the database has too. It is an evaluator only so that the ordinary binder can carry it and give it its type. */
public sealed interface Value extends Evaluator {
    @Override
    default Vector evaluate(Batch batch, Selection rows) {
        throw new IllegalStateException("only the database computes this");
    }

    /** What a bound expression is to the database. */
    static Value of(Bound bound) {
        Vector constant = bound.constant();
        if (constant != null) {
            return Given.of(constant, bound.type());
        }
        if (bound.evaluator() instanceof Value value) {
            return value;
        }
        String name = bound.column().name();
        throw new Obstacle("Keyhit computes or converts " + (name.isEmpty() ? "a value" : "the value of " + name)
                + ", and only plain columns and constants are left to the database");
    }

    /** A column of a table or a query. */
    record Stored(Side side, int position) implements Value {
        SqlColumn column() {
            return side.relation().columns().get(position);
        }

        /** Its name in the statement, which then selects it. */
        String alias() {
            return side.alias(position);
        }

        String described() {
            return "column " + column().name() + " of " + side.name();
        }
    }

    /** A constant, as one of {@link SqlValues}; null for NULL. */
    record Given(@Nullable Object value, Type type) implements Value {
        public static Given of(Vector constant, Type type) {
            return new Given(constant.isNull(0) ? null : SqlValues.of(constant, 0, type), type);
        }

        BigDecimal decimal() {
            BigDecimal decimal = new BigDecimal(String.valueOf(value));
            return decimal.scale() < 0 ? decimal.setScale(0) : decimal;
        }

        /** Null unless it is a time. An instant is in UTC. */
        @Nullable
        LocalDateTime time() {
            if (value instanceof LocalDate date) {
                return date.atStartOfDay();
            } else if (value instanceof OffsetDateTime instant) {
                return instant.toLocalDateTime();
            }
            return value instanceof LocalDateTime time ? time : null;
        }
    }

    /** One value where a condition is true, and another elsewhere. */
    record Chosen(String condition, Value then, Value otherwise) implements Value {}

    /** The columns and constants that it may be. */
    default List<Value> alternatives() {
        return this instanceof Chosen chosen
                ? Stream.concat(chosen.then().alternatives().stream(), chosen.otherwise().alternatives().stream())
                        .toList()
                : List.of(this);
    }

    /** Its SQL, given that of each alternative. */
    default Sql spelled(Function<Value, Sql> alternative) {
        return this instanceof Chosen chosen
                ? chosen.then()
                        .spelled(alternative)
                        .between("CASE WHEN " + chosen.condition() + " THEN ", " ELSE ")
                        .plus(chosen.otherwise().spelled(alternative))
                        .plus(" END")
                : alternative.apply(this);
    }
}
