package io.keyhit.plan.bind;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Names;
import io.keyhit.expression.Binder;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Evaluator;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Scope;
import io.keyhit.job.Code;
import io.keyhit.lookup.PairTests;
import io.keyhit.value.Column;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The two sides of one use of a lookup: which side a name is on, and the scopes in which an expression sees the
 * incoming row, the reference's, or a pair of them.
 */
public final class Sides {
    public static final int INCOMING = 1;
    public static final int REFERENCE = 2;
    public static final int BOTH = INCOMING | REFERENCE;

    private final Reference reference;
    private final Scope caller;
    private final Map<String, UseBinder.Argument> arguments;
    private final boolean isCall;
    private final Context context;
    private final RowRules rules;

    private final Map<String, Integer> inputPositions = new HashMap<>();
    private final List<Bound> inputs = new ArrayList<>();
    private final List<PairTests.Source> pairColumns = new ArrayList<>();

    /** The incoming side is the {@code arguments}, over the columns of the {@code caller}. */
    Sides(
            Reference reference,
            Scope caller,
            Map<String, UseBinder.Argument> arguments,
            boolean isCall,
            Context context,
            RowRules rules) {
        this.reference = reference;
        this.caller = caller;
        this.arguments = arguments;
        this.isCall = isCall;
        this.context = context;
        this.rules = rules;
    }

    /** The sides that an expression names, as bits. */
    int of(Expr expr, Code code) {
        if (expr instanceof Expr.Name name) {
            return ofName(name, code);
        }
        int sides = 0;
        for (Expr operand : expr.operands()) {
            sides |= of(operand, code);
        }
        return sides;
    }

    private int ofName(Expr.Name name, Code code) {
        boolean referenced =
                name.side() != Expr.Side.INCOMING && reference.schema().has(name.name());
        // A call passes its incoming values as arguments, so the caller's own columns do not compete for a name.
        boolean incoming = name.side() != Expr.Side.REFERENCE
                && (arguments.containsKey(Names.key(name.name()))
                        || (!(isCall && referenced) && callerColumn(name, code) != null));
        if (incoming && referenced) {
            throw code.mistake(
                    name.at(),
                    "both sides have a column " + name.name() + ". Write in." + name.name() + " or ref." + name.name()
                            + ".");
        }
        if (incoming || referenced) {
            return incoming ? INCOMING : REFERENCE;
        }
        if (name.side() == Expr.Side.UNSAID && Binder.isConstant(name.name())) {
            return 0;
        }
        throw code.unknownName(name.at(), lacks(name));
    }

    /** Whether the incoming side has a column of that name. */
    boolean isIncoming(Expr.Name name, Code code) {
        return arguments.containsKey(Names.key(name.name())) || callerColumn(name, code) != null;
    }

    private @Nullable Bound callerColumn(Expr.Name name, Code code) {
        return caller.column(new Expr.Name(Expr.Side.UNSAID, name.name(), name.at()), code);
    }

    private String lacks(Expr.Name name) {
        String inReference = reference.scope().lacks(name);
        return switch (name.side()) {
            case INCOMING -> caller.lacks(name);
            case REFERENCE -> inReference;
            case UNSAID -> caller.lacks(name) + " And " + inReference;
        };
    }

    /** The position among the lookup's inputs of an incoming name. */
    int input(Expr.Name name, Code code) {
        String key = Names.key(name.name());
        Integer known = inputPositions.get(key);
        if (known != null) {
            return known;
        }
        UseBinder.Argument argument = arguments.get(key);
        inputs.add(argument != null ? argument.value() : requireNonNull(callerColumn(name, code)));
        inputPositions.put(key, inputs.size() - 1);
        return inputs.size() - 1;
    }

    boolean usesInput(String key) {
        return inputPositions.containsKey(key);
    }

    List<Evaluator> inputs() {
        return Binder.evaluators(inputs);
    }

    List<PairTests.Source> pairColumns() {
        return pairColumns;
    }

    /** The scope for an expression that is evaluated on these sides. */
    Scope scope(int sides) {
        return new Scope() {
            @Override
            public @Nullable Bound column(Expr.Name name, Code code) {
                int side = ofName(name, code);
                return side == 0
                        ? null
                        : side == INCOMING ? incoming(name, code, sides == BOTH) : referenced(name, sides == BOTH);
            }

            @Override
            public String lacks(Expr.Name name) {
                return Sides.this.lacks(name);
            }

            @Override
            public Bound call(Expr.LookupCall call, List<Bound> callArguments, Code code) {
                Scope none = new RowScope(new Schema(List.of()), "the arguments of the call", context, rules);
                return context.lookups()
                        .call(
                                call,
                                callArguments,
                                code,
                                none,
                                context,
                                sides == REFERENCE ? reference.scope().rules() : rules);
            }
        };
    }

    private Bound incoming(Expr.Name name, Code code, boolean inPair) {
        int position = input(name, code);
        Bound value = inputs.get(position);
        if (value.constant() != null) {
            return value;
        }
        Column column = value.column().name().isEmpty() ? value.column().named(name.name()) : value.column();
        return Bound.ofColumn(column, inPair ? pairColumn(false, position) : position, value.source());
    }

    private Bound referenced(Expr.Name name, boolean inPair) {
        int position = reference.schema().indexOf(name.name());
        Column column = reference.schema().column(position);
        if (!inPair) {
            return Bound.ofColumn(column, position, Bound.Source.ROW);
        }
        column.demand();
        return Bound.ofColumn(reference.returned(position), pairColumn(true, position), Bound.Source.REFERENCE);
    }

    private int pairColumn(boolean stored, int index) {
        for (int i = 0; i < pairColumns.size(); i++) {
            if (pairColumns.get(i).stored() == stored && pairColumns.get(i).index() == index) {
                return i;
            }
        }
        pairColumns.add(new PairTests.Source(stored, index));
        return pairColumns.size() - 1;
    }
}
