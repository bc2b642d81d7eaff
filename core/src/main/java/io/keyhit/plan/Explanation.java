package io.keyhit.plan;

import static java.util.Objects.requireNonNull;

import io.keyhit.error.Wording;
import io.keyhit.job.Strategy;
import io.keyhit.plan.bind.Access;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.bind.Site;
import io.keyhit.strategy.KeyQuery;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.TableName;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A lookup's plan in words: its strategy and why, its size, its terms, what it leaves unread and its SQL; and advice. */
record Explanation(Reference reference, StrategyChoice choice, Estimate estimate, Planner planner) {
    private static final long WORTH_KEEPING_ROWS = 1_000_000;
    private static final long WORTH_AN_INDEX_ROWS = 100_000;

    /** {@code leader} is the lookup whose cache it shares, if any. */
    List<String> lines(@Nullable String leader) {
        List<String> lines = new ArrayList<>();
        Schema schema = reference.schema();
        long kept = IntStream.range(0, schema.size())
                .filter(reference.stored()::has)
                .count();
        for (Access access : reference.accesses()) {
            lines.add("lookup " + reference.name() + ": " + choice.strategy() + " from "
                    + reference.table().name() + ", keeping " + kept + " of " + Wording.count(schema.size(), "column")
                    + access.description());
        }
        lines.add("  why: " + choice.reason() + (leader == null ? "" : "; it shares the cache of lookup " + leader));
        lines.add("  size: " + estimate);
        List<String> unread = unread();
        if (!unread.isEmpty()) {
            lines.add("  unread: " + Wording.list(unread));
        }
        if (reference.table() instanceof JdbcTable table && choice.strategy() != Strategy.PUSHDOWN && leader == null) {
            reference.sites().stream()
                    .map(site -> "  SQL: " + table.statement(condition(site)).text())
                    .distinct()
                    .forEach(lines::add);
        }
        return lines;
    }

    private List<String> unread() {
        Set<Integer> read = new HashSet<>(reference.matchedColumns());
        JdbcTable table = reference.database();
        if (table != null) {
            read.addAll(table.demanded());
        }
        return IntStream.range(0, reference.schema().size())
                .filter(position ->
                        !read.contains(position) && !reference.stored().has(position))
                .mapToObj(position -> reference.schema().column(position).name())
                .toList();
    }

    private Sql condition(Site site) {
        JdbcTable table = reference.database();
        if (table == null) {
            return Sql.EMPTY;
        }
        KeyQuery query = reference.keyQuery(site.access());
        return switch (choice.strategy()) {
            case SPARSE -> query.byKeys().outline();
            case RELOAD -> query.outline();
            case BLOCKED -> {
                Sql semiJoin = SemiJoin.of(reference, planner.obstacles().source());
                KeyQuery byBlocks = requireNonNull(site.blocks(reference)).query();
                yield semiJoin != null ? semiJoin : byBlocks == null ? Sql.EMPTY : byBlocks.outline();
            }
            default -> Sql.EMPTY;
        };
    }

    /** It may read the tables, since whether a pushdown would serve can depend on their values. */
    List<String> advice() {
        List<String> advice = new ArrayList<>();
        JdbcTable table = reference.database();
        boolean asks = choice.strategy() != Strategy.CACHED
                && choice.strategy() != Strategy.PARTITIONED
                && choice.strategy() != Strategy.MERGE;
        if (table != null && table.relation().table() != null && (asks || estimate.rows() >= WORTH_AN_INDEX_ROWS)) {
            reference.accesses().stream()
                    .flatMap(access -> missingIndex(table, access))
                    .distinct()
                    .forEach(advice::add);
        }
        if (choice.strategy() != Strategy.PUSHDOWN && planner.obstacles().to(Strategy.PUSHDOWN, reference) == null) {
            advice.add("strategy: pushdown would serve it, with a join in the source's database");
        }
        if (!reference.isPersistent() && !asks && estimate.rows() >= WORTH_KEEPING_ROWS) {
            advice.add("if this job runs more often than its reference changes, persist: "
                    + reference.name().replaceAll("[^\\p{L}\\p{N}_]", "_") + " would spare it the loading"
                    + (reference.table() instanceof JdbcTable ? "; say when to load it again in refresh" : ""));
        }
        return advice.stream().map(line -> "  advice: " + line).toList();
    }

    private Stream<String> missingIndex(JdbcTable table, Access access) {
        KeyQuery query = reference.keyQuery(access);
        List<String> columns = new ArrayList<>(query.indexableKeys());
        query.bounds().stream()
                .map(bound -> bound.column().column().name())
                .filter(name -> !columns.contains(name))
                .forEachOrdered(columns::add);
        if (columns.isEmpty()
                || table.relation()
                        .facts()
                        .hasIndexOn(query.indexableKeys().isEmpty() ? columns : query.indexableKeys())) {
            return Stream.of();
        }
        Database database = table.relation().database();
        TableName name = requireNonNull(table.relation().table());
        return Stream.of("no index has its key. If it is a table: CREATE INDEX "
                + database.quote(name.own() + "_" + String.join("_", columns)) + " ON " + name.sql()
                + columns.stream().map(database::quote).collect(Collectors.joining(", ", " (", ");")));
    }
}
