package io.keyhit.expression.function;

import io.keyhit.data.NumberVector;
import io.keyhit.data.Type;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Invocation;
import io.keyhit.expression.Typing;
import io.keyhit.value.Collation;
import io.keyhit.value.Inference;
import java.util.List;

/** The values that a call compares with each other, and the collation that its final case flag, if any, asks for. */
record Candidates(Invocation call, List<Bound> values, Collation collation) {
    static Candidates of(Invocation call) {
        int last = call.count() - 1;
        Collation usual = call.typing().collation();
        boolean hasFlag = last >= 2
                && call.argument(last).type().isNumber()
                && call.argument(0).type().isText()
                && call.argument(last - 1).type() == Type.TEXT;
        if (!hasFlag) {
            return new Candidates(call, call.arguments(), usual);
        }
        if (!(call.argument(last).constant() instanceof NumberVector flag)) {
            throw call.mistake(last, "the case flag of " + call.function() + " must be a constant.");
        }
        boolean ignoreCase = usual.ignoreCase() || (!flag.isNull(0) && flag.signum(0) == 0);
        return new Candidates(call, call.arguments().subList(0, last), new Collation(ignoreCase, usual.trim(), false));
    }

    /** The values in one type, with text in the collation's normal form. */
    List<Bound> forEquality() {
        return typing(collation).comparable(values, false);
    }

    /** The values in one type, with text as it was written. */
    List<Bound> forOrder() {
        return typing(Collation.EXACT).comparable(values, true);
    }

    /** Whether all are untyped or NULL, and none has a sampled value. */
    boolean areUnsampled() {
        return values.stream()
                .allMatch(value -> value.type() == Type.NULL
                        || (value.type() == Type.UNTYPED
                                && Inference.areEmpty(value.column().samples())));
    }

    private Typing typing(Collation used) {
        Typing typing = call.typing();
        return new Typing(typing.environment(), typing.code(), used, typing.ofMatch(), typing.subject());
    }
}
