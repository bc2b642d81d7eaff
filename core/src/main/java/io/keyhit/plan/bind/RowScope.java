package io.keyhit.plan.bind;

import io.keyhit.expression.Binder;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Evaluator;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Parser;
import io.keyhit.expression.Scope;
import io.keyhit.job.Code;
import io.keyhit.value.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scope of an ordinary expression: the columns of the rows that reach it, and the job's lookups. */
public record RowScope(Schema schema, String owner, Context context, RowRules rules) implements Scope {
    @Override
    public @Nullable Bound column(Expr.Name name, Code code) {
        if (name.side() == Expr.Side.REFERENCE) {
            throw code.mistake(name.at(), "ref. has a meaning only in a lookup's match and condition.");
        }
        int position = schema.indexOf(name.name());
        return position < 0 ? null : Bound.ofColumn(schema.column(position), position, Bound.Source.ROW);
    }

    @Override
    public String lacks(Expr.Name name) {
        return schema.lacks(name.name(), owner);
    }

    @Override
    public Bound call(Expr.LookupCall call, List<Bound> arguments, Code code) {
        return context.lookups().call(call, arguments, code, this, context, rules);
    }

    Bound bind(Code code, String subject) {
        return new Binder(context.typing(code, subject), this).bind(Parser.parse(code));
    }

    Evaluator condition(Code code) {
        return new Binder(context.typing(code, ""), this)
                .condition(Parser.parse(code))
                .evaluator();
    }
}
