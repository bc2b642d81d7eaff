package io.keyhit.cli.random;

import io.keyhit.cli.random.Job.Source;
import io.keyhit.cli.random.Job.Target;
import io.keyhit.cli.random.Step.Total;
import io.keyhit.cli.random.Table.Order;
import io.keyhit.cli.support.DatabaseKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes one job whose result the manual settles. */
final class JobGenerator {
    private final Dice dice;
    private final Tables tables;
    private final Scope scope;
    private final LookupGenerator lookups;
    private final ExpressionGenerator expressions;
    private int addedColumns;

    JobGenerator(Dice dice) {
        this(dice, new Tables(dice, null));
    }

    /** Makes a job that has most of its tables in a database. */
    JobGenerator(Dice dice, DatabaseKind kind) {
        this(dice, new Tables(dice, new Schema(dice, kind)));
    }

    private JobGenerator(Dice dice, Tables tables) {
        this.dice = dice;
        this.tables = tables;
        scope = new Scope(tables.sourceColumns());
        lookups = new LookupGenerator(dice, tables);
        expressions = new ExpressionGenerator(dice, tables, lookups, scope, true);
    }

    Job job() {
        if (tables.hasDatabase() && dice.chance(50)) {
            return startingWithJoins();
        }
        boolean rejectsBadRows = dice.chance(35);
        Source source = tables.hasDatabase() && dice.chance(35)
                ? tables.databaseSource(Order.OWN)
                : tables.fileSource(rejectsBadRows || dice.chance(5) ? 5 : 0);
        return job(source, rejectsBadRows, new ArrayList<>());
    }

    /** Makes a job whose first steps a database can do. If they are its only ones, its source needs no order. */
    private Job startingWithJoins() {
        List<Step> joins = dice.several(1, 2, () -> Step.lookup(lookups.join(scope), Map.of()));
        if (dice.chance(35)) {
            return job(tables.databaseSource(Order.OWN), false, new ArrayList<>(joins));
        }
        Source source = tables.databaseSource(dice.chance(60) ? Order.OWN : Order.NONE);
        return new Job(tables, source, false, lookups.all(), joins, List.of(), scope.names(), targets());
    }

    private Job job(Source source, boolean rejectsBadRows, List<Step> rowSteps) {
        for (int remaining = dice.between(1, 3); remaining > 0; remaining--) {
            rowSteps.addAll(dice.several(0, 1, this::rowStep));
            rowSteps.add(lookup());
        }
        rowSteps.addAll(dice.several(0, 1, this::rowStep));
        List<Step> tableSteps = tableSteps();
        return new Job(tables, source, rejectsBadRows, lookups.all(), rowSteps, tableSteps, scope.names(), targets());
    }

    private Step rowStep() {
        return switch (dice.between(1, 6)) {
            case 1 -> Step.filter(expressions.of(Domain.FLAG, 3));
            case 2 -> sequence();
            default -> derive();
        };
    }

    private Step lookup() {
        var before = new ExpressionGenerator(dice, tables, lookups, scope.copy(), false);
        Lookup lookup = lookups.connected(scope);
        Map<String, Expression> with = new LinkedHashMap<>();
        lookup.incomingNames().stream()
                .filter(name -> dice.chance(20))
                .forEach(name -> with.put(name, before.standIn(name, 1)));
        return Step.lookup(lookup, with);
    }

    private Step derive() {
        Map<String, Expression> columns = new LinkedHashMap<>();
        if (dice.chance(20)) {
            String replaced = dice.oneOf("word", Tables.DECLARED_NUMBER);
            columns.put(replaced, expressions.of(scope.domainOf(replaced), 2));
        }
        for (int remaining = dice.between(1, 2); remaining > 0; remaining--) {
            Domain domain = dice.oneOf(List.of(Domain.WORD, Domain.AMOUNT, Domain.AMOUNT, Domain.FLAG));
            Expression expression = expressions.of(domain, 3);
            columns.put(addColumn(domain), expression);
        }
        return Step.derive(columns);
    }

    private Step sequence() {
        return Step.sequence(addColumn(Domain.AMOUNT), dice.between(0, 3));
    }

    private List<Step> tableSteps() {
        List<Step> steps = new ArrayList<>();
        if (dice.chance(20)) {
            steps.add(sort());
        }
        if (dice.chance(15)) {
            steps.add(aggregate());
        }
        if (!steps.isEmpty() && dice.chance(40)) {
            steps.add(sequence());
        }
        return steps;
    }

    private Step sort() {
        List<String> sortable = scope.names().stream()
                .filter(name -> scope.domainOf(name) != Domain.WORD && scope.domainOf(name) != Domain.FLAG)
                .toList();
        Ordering ordering = Ordering.NONE;
        for (String column : dice.shuffled(sortable).subList(0, dice.between(1, 2))) {
            ordering = ordering.then(column, scope.domainOf(column), dice.chance(50), false);
        }
        return Step.sort(ordering);
    }

    private Step aggregate() {
        String by = dice.oneOf(scope.namesOf(Domain.WORD));
        List<Total> totals = dice.several(1, 4, this::total);
        scope.keepOnly(by);
        Map<String, Total> totalsByName = new LinkedHashMap<>();
        totals.forEach(total -> totalsByName.put(addColumn(Domain.AMOUNT), total));
        return Step.aggregate(by, totalsByName);
    }

    private Total total() {
        String function = dice.oneOf("SUM", "COUNT", "MIN", "MAX", "FIRST", "LAST");
        // Which spelling of two equal values is the least is left open, and an id has only one.
        String column =
                function.equals("MIN") || function.equals("MAX") ? "id" : dice.oneOf(scope.namesOf(Domain.AMOUNT));
        return new Total(function, column, dice.chance(30) ? plainTest() : null);
    }

    private List<Target> targets() {
        List<Target> targets = new ArrayList<>();
        if (dice.chance(35)) {
            for (int number = dice.between(1, 2); number > 0; number--) {
                targets.add(new Target("when" + number + ".csv", plainTest()));
            }
            if (dice.chance(60)) {
                targets.add(new Target("otherwise.csv", Target.OTHERWISE));
            }
        }
        if (targets.isEmpty() || dice.chance(30)) {
            targets.add(new Target("all.csv", null));
        }
        return dice.shuffled(targets);
    }

    private Expression plainTest() {
        return expressions.withoutEffects().of(Domain.FLAG, 2);
    }

    private String addColumn(Domain domain) {
        addedColumns++;
        String name = "added" + addedColumns;
        scope.put(name, domain);
        return name;
    }
}
