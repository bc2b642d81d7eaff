package io.keyhit.plan.bind;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.dynamic.ChangeRules;
import io.keyhit.dynamic.Roles;
import io.keyhit.expression.Binder;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Evaluator;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Parser;
import io.keyhit.expression.Scope;
import io.keyhit.expression.Typing;
import io.keyhit.job.Code;
import io.keyhit.job.DynamicSpec;
import io.keyhit.job.Key;
import io.keyhit.job.Text;
import io.keyhit.job.TypeSpec;
import io.keyhit.plan.setup.Constants;
import io.keyhit.value.Column;
import io.keyhit.value.Sample;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Binds what one step does to a dynamic cache: the values that it fills in, and how they are compared with the cached ones. */
final class ChangeBinder {
    private final Reference reference;
    private final DynamicColumns columns;
    private final DynamicSpec spec;
    private final Sides sides;
    private final Context context;
    private final ColumnSpelling spelling;
    private final Roles.Values values = newValues();
    private final Map<Integer, Evaluator> cachedForms = new TreeMap<>();
    private final Map<Integer, Type> comparedAs = new TreeMap<>();
    private Roles.@Nullable History history;
    private boolean readsCache;

    ChangeBinder(Reference reference, DynamicColumns columns, Sides sides, Context context) {
        this.reference = reference;
        this.columns = columns;
        this.spec = columns.spec();
        this.sides = sides;
        this.context = context;
        this.spelling = new ColumnSpelling(reference);
    }

    private static Roles.Values newValues() {
        return new Roles.Values(new LinkedHashMap<>(), new LinkedHashMap<>());
    }

    /** {@code condition} is the part of the lookup's condition that names the reference. */
    ChangeRules bind(@Nullable Evaluator condition) {
        columns.keys().forEach((position, term) -> {
            Typing typing = typing(term.code(), position);
            Bound given = new Binder(typing, sides.scope(Sides.BOTH)).bind(term.expr());
            fill(position, spelling.fitted(given, position, typing), typing, values);
        });
        columns.set().forEach((position, assignment) -> {
            Typing typing = typing(assignment.value(), position);
            Bound given = new Binder(typing, scope(false)).bind(Parser.parse(assignment.value()));
            Bound value = fill(position, spelling.fitted(given, position, typing), typing, values);
            List<Bound> forms = typing.comparable(List.of(cached(position), value), false);
            // A date past the sample may be spelled in another way, which must not count as a change.
            if (forms.get(0).type() != Type.TEXT || forms.stream().anyMatch(form -> Typing.lateCheck(form) != null)) {
                compare(position, forms.get(0));
                values.compared().put(position, forms.get(1).evaluator());
            }
        });
        boolean valuesReadCache = readsCache;
        if (spec.history() != null) {
            bindHistory(spec.history());
        }
        Code when = spec.updateWhen();
        Evaluator updateWhen = when == null
                ? null
                : new Binder(context.typing(when, ""), scope(true))
                        .condition(Parser.parse(when))
                        .evaluator();
        DynamicPlan plan = requireNonNull(reference.dynamic());
        plan.agree(columns.roles(history, cachedForms), comparedAs);
        plan.setWarning(UnfilledColumns.check(reference, columns, sides));
        return new ChangeRules(spec, sides.pairColumns(), values, valuesReadCache, condition, updateWhen);
    }

    private void bindHistory(DynamicSpec.History written) {
        int from = columns.from();
        int to = columns.to();
        Typing typing = typing(written.at(), from);
        readsCache = false;
        Bound at = new Binder(typing, scope(false)).bind(Parser.parse(written.at()));
        if (readsCache) {
            throw written.at().place().mistake("at chooses the version, so it cannot name a column of the reference.");
        }
        at = spelling.fittedStart(at, from, typing);
        Roles.Values opening = newValues();
        Roles.Values closing = newValues();
        List<Bound> times = new ArrayList<>(
                List.of(cached(from), cached(to), fill(from, at, typing, values), fill(to, at, typing, values)));
        if (written.openEnd() != null) {
            Bound end = fill(to, constant(written.openEnd(), to, Key.OPEN_END), typing, opening);
            // It is read as a time like the others, but must not make them text.
            times.add(
                    end.type().isText()
                            ? Bound.ofColumn(
                                    new Column(
                                            end.column().name(),
                                            Type.UNTYPED,
                                            List.of(Sample.of(
                                                    TextVector.of(
                                                            written.openEnd().value()),
                                                    "open_end"))),
                                    to,
                                    Bound.Source.ROW)
                            : end);
        }
        List<Bound> forms = typing.comparable(times, true);
        compare(from, forms.get(0));
        compare(to, forms.get(1));
        values.compared().put(from, forms.get(2).evaluator());
        values.compared().put(to, forms.get(3).evaluator());
        if (written.openEnd() != null) {
            opening.compared().put(to, forms.get(4).evaluator());
        }
        if (written.current() != null) {
            fill(columns.flag(), constant(written.current().yes(), columns.flag(), Key.CURRENT), typing, opening);
            fill(columns.flag(), constant(written.current().no(), columns.flag(), Key.CURRENT), typing, closing);
        }
        history = new Roles.History(from, to, columns.flag(), opening, closing);
    }

    /** Binds a cache that no step changes, as calls need it: only the end of a version is compared. */
    static Roles unchanging(Reference reference, DynamicColumns columns, Context context) {
        DynamicSpec.History written = columns.spec().history();
        if (written == null) {
            return columns.roles(null, Map.of());
        }
        Roles.Values opening = newValues();
        Map<Integer, Evaluator> forms = new TreeMap<>();
        if (written.openEnd() != null) {
            int to = columns.to();
            Typing typing = context.typing(written.at(), "");
            Bound end = Bound.ofConstant(
                    new Column("open_end", Type.TEXT),
                    TextVector.of(written.openEnd().value()));
            List<Bound> times = typing.comparable(
                    List.of(Bound.ofColumn(reference.schema().column(to), to, Bound.Source.ROW), end), true);
            opening.values()
                    .put(
                            to,
                            typing.convert(
                                            end,
                                            reference.schema().column(to).type().isText()
                                                    ? Type.TEXT
                                                    : reference
                                                            .schema()
                                                            .column(to)
                                                            .type())
                                    .evaluator());
            opening.compared().put(to, times.get(1).evaluator());
            forms.put(to, times.get(0).evaluator());
        }
        return columns.roles(
                new Roles.History(columns.from(), columns.to(), columns.flag(), opening, newValues()), forms);
    }

    private Typing typing(Code code, int position) {
        return context.typing(code, column(position).name());
    }

    private Column column(int position) {
        return reference.schema().column(position);
    }

    private Bound cached(int position) {
        return Bound.ofColumn(column(position), position, Bound.Source.ROW);
    }

    private void compare(int position, Bound cachedForm) {
        cachedForms.put(position, cachedForm.evaluator());
        comparedAs.put(position, cachedForm.type().isNumber() ? Type.NUMBER : cachedForm.type());
    }

    private Bound constant(Text value, int position, Key key) {
        Column column = column(position);
        return Constants.parse(
                value, key.toString(), column.name(), new TypeSpec(column.type(), null), context.conversions(), "");
    }

    /** Has a value fill a column, in that column's type if it has one. Returns the value as it then stands in its position. */
    private Bound fill(int position, Bound value, Typing typing, Roles.Values into) {
        Type type = column(position).type();
        Bound converted = type == Type.UNTYPED ? value : typing.convert(value, type);
        into.values().put(position, spelling.spelled(converted, position));
        return Bound.ofColumn(converted.column(), position, Bound.Source.ROW);
    }

    /** Plain names are incoming ones or, failing that and if it {@code fallsBack}, the reference's. */
    private Scope scope(boolean fallsBack) {
        Scope pairs = sides.scope(Sides.BOTH);
        return new Scope() {
            @Override
            public @Nullable Bound column(Expr.Name name, Code code) {
                boolean plain = name.side() == Expr.Side.UNSAID;
                if (plain && !sides.isIncoming(name, code) && Binder.isConstant(name.name())) {
                    return null;
                }
                boolean incoming = plain && (!fallsBack || sides.isIncoming(name, code));
                Bound value =
                        pairs.column(incoming ? new Expr.Name(Expr.Side.INCOMING, name.name(), name.at()) : name, code);
                readsCache |= value != null && value.source() == Bound.Source.REFERENCE;
                return value;
            }

            @Override
            public String lacks(Expr.Name name) {
                return pairs.lacks(name);
            }

            @Override
            public Bound call(Expr.LookupCall call, List<Bound> arguments, Code code) {
                return pairs.call(call, arguments, code);
            }
        };
    }
}
