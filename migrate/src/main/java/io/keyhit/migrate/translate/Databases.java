package io.keyhit.migrate.translate;

import io.keyhit.data.Names;
import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.JobDraft;
import io.keyhit.migrate.draft.Namespace;
import io.keyhit.migrate.draft.Script;
import io.keyhit.migrate.export.Element;
import io.keyhit.migrate.formula.SqlColumns;
import io.keyhit.migrate.formula.SqlText;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Mapping;
import io.keyhit.migrate.graph.Properties;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Which connection and table each instance uses, and who reads what. */
final class Databases {
    /** A table that a qualifier or a lookup reads. */
    record Reading(Instance reader, String connection, String table) {}

    private final Mapping mapping;
    private final JobDraft job;
    private final List<Reading> readings = new ArrayList<>();

    Databases(Mapping mapping, JobDraft job) {
        this.mapping = mapping;
        this.job = job;
    }

    /** The name of the connection of a qualifier, a lookup or a target. */
    String connectionOf(Instance instance) {
        String named = named(instance);
        if (named.matches("(?i)\\$(Source|Target)")) {
            boolean isSource = named.equalsIgnoreCase("$Source");
            named = mapping.session()
                    .get(
                            (isSource ? "$Source" : "$Target") + " connection value",
                            usersOf(isSource).map(this::named).findFirst().orElse(named));
        }
        return Namespace.plain(named.replaceFirst("(?i)^Relational:", "")).toLowerCase(Locale.ROOT);
    }

    private String named(Instance instance) {
        if (!instance.connection().isEmpty()) {
            return instance.connection();
        } else if (instance.type().equals(Qualifier.TYPE)) {
            boolean several = usersOf(true)
                            .map(qualifier -> sourceOf(qualifier).get("DBDNAME"))
                            .distinct()
                            .count()
                    > 1;
            return several ? "source_" + sourceOf(instance).get("DBDNAME") : "$Source";
        }
        return instance.properties().get("Connection Information", "$Target");
    }

    private Stream<Instance> usersOf(boolean sources) {
        return sources
                ? mapping.ofType(Qualifier.TYPE).stream()
                        .filter(qualifier -> qualifier.links().stream()
                                .anyMatch(link -> link.from().isTable()))
                : mapping.ofType(Instance.TARGET).stream().filter(Instance::isTable);
    }

    private static Element sourceOf(Instance qualifier) {
        return qualifier.links().stream()
                .map(link -> link.from().definition())
                .findFirst()
                .orElse(Element.NONE);
    }

    /** The product that a lookup asks, as far as the sources and the targets tell. */
    String productOf(Instance lookup) {
        return Stream.concat(usersOf(false), usersOf(true))
                .min(Comparator.comparing(user -> !connectionOf(user).equals(connectionOf(lookup))))
                .map(user ->
                        (user.type().equals(Instance.TARGET) ? user.definition() : sourceOf(user)).get("DATABASETYPE"))
                .orElse("");
    }

    /** The table of a source or a target. */
    TableName tableOf(Instance instance) {
        Properties settings = instance.properties();
        boolean isSource = instance.type().equals(Instance.SOURCE);
        return TableName.of(
                settings.get(isSource ? "Owner Name" : "Table Name Prefix"),
                settings.get(
                        isSource ? "Source Table Name" : "Target Table Name",
                        instance.definition().name()));
    }

    /** The keys by which an instance reads or writes a table. */
    Block table(Instance instance, TableName table) {
        String owner = table.owner();
        if (!owner.isEmpty()) {
            String schema = owner.substring(0, owner.length() - 1);
            String parameter = job.parameter(
                    "schema " + schema,
                    schema + "_SCHEMA",
                    Block.of(Key.TYPE, "text").put(Key.DEFAULT, schema));
            job.note("schema.sql has no schema " + schema + ". To try the job on it, add -p " + parameter
                    + "=main for SQLite, or =public for PostgreSQL. That does not change a query.");
            owner = "${" + parameter + "}.";
        }
        return Block.of(Key.CONNECTION, job.connection(connectionOf(instance)))
                .put(Key.TABLE, owner + SqlText.name(table.name()));
    }

    /** The keys by which an instance reads a query. */
    Block query(Instance reader, String sql) {
        SqlColumns.of(sql).keySet().forEach(table -> reads(reader, table));
        return Block.of(Key.CONNECTION, job.connection(connectionOf(reader))).put(Key.QUERY, Script.sql(sql));
    }

    void reads(Instance reader, String table) {
        readings.add(new Reading(reader, connectionOf(reader), table));
    }

    /** The qualifiers and lookups that may read a target's table. A connection that only lookups name may be any database. */
    List<Instance> readersOf(Instance target) {
        String connection = connectionOf(target);
        String table = tableOf(target).name();
        return readings.stream()
                .filter(reading -> Names.same(reading.table(), table))
                .filter(reading -> reading.connection().equals(connection)
                        || Stream.concat(usersOf(true), usersOf(false))
                                .map(this::connectionOf)
                                .noneMatch(reading.connection()::equals))
                .map(Reading::reader)
                .toList();
    }
}
