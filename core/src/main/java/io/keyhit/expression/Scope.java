package io.keyhit.expression;

import io.keyhit.job.Code;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the names in an expression mean where it stands. */
public interface Scope {
    /** The column of that name, or null if there is none. */
    @Nullable
    Bound column(Expr.Name name, Code code);

    /** The message for a name that is not a column. */
    String lacks(Expr.Name name);

    Bound call(Expr.LookupCall call, List<Bound> arguments, Code code);

    /** The value of a function of several rows, or null if the call is not one or none may stand here. */
    default @Nullable Bound aggregate(Expr.Call call, Code code) {
        return null;
    }
}
