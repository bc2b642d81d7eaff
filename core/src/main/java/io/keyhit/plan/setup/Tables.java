package io.keyhit.plan.setup;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Names;
import io.keyhit.error.Messages;
import io.keyhit.job.ConnectionSpec;
import io.keyhit.job.Job;
import io.keyhit.job.Location;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.TableSpec;
import io.keyhit.job.Text;
import io.keyhit.job.TypeSpec;
import io.keyhit.table.AnnouncedTable;
import io.keyhit.table.Table;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.Endpoint;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.table.jdbc.Readers;
import io.keyhit.table.jdbc.SqlRelation;
import io.keyhit.table.jdbc.load.Catalog;
import io.keyhit.value.Conversions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens the tables that a job reads and the connections that it uses, and closes them. */
public final class Tables implements AutoCloseable {
    private final Job job;
    private final Parameters parameters;
    private final Conversions conversions;
    private final Settings settings;
    private final Messages messages;
    private final JobFiles files;
    private final Map<String, Database> databases = new LinkedHashMap<>();
    private final List<Table> opened = new ArrayList<>();
    private @Nullable Catalog catalog;

    public Tables(Job job, Parameters parameters, Conversions conversions, Settings settings, Messages messages) {
        this.job = job;
        this.messages = messages;
        this.parameters = parameters;
        this.conversions = conversions;
        this.settings = settings;
        this.files = new JobFiles(job.directory(), parameters, settings);
        for (TableSpec table : job.tables()) {
            protect(table);
        }
    }

    private void protect(TableSpec table) {
        files.protect(table);
        if (table.location() instanceof Location.Relation relation) {
            database(relation.connection());
        }
    }

    public Table open(TableSpec spec, boolean isSource) {
        if (spec.location() instanceof Location.Announced source) {
            return new AnnouncedTable(source.name(), source.schema(), source.estimatedRows());
        }
        Table table = spec.location() instanceof Location.File file
                ? files.open(file, declared(spec.types()), isSource, !isSource && persists())
                : spec.location() instanceof Location.Supplied rows
                        ? rows.opener().apply(conversions)
                        : open((Location.Relation) spec.location(), spec.types(), isSource);
        opened.add(table);
        return table;
    }

    private boolean persists() {
        boolean any = false;
        for (LookupSpec lookup : job.lookups()) {
            any |= lookup.persist() != null;
        }
        return any;
    }

    /** Opens a query that is none of the job's tables. */
    public JdbcTable query(Text connection, Text sql) {
        return open(new Location.Relation(connection, null, sql, null), List.of(), true);
    }

    /** What tells a table from all others, in any job. It holds no password. */
    public String identity(TableSpec spec) {
        if (spec.location() instanceof Location.Relation relation) {
            String table = relation.table() == null
                    ? "query " + requireNonNull(relation.query()).value().strip()
                    : "table " + parameters.expand(relation.table());
            return database(relation.connection()).identity().view() + "\n" + table;
        }
        if (spec.location() instanceof Location.Supplied rows) {
            return "supplied " + rows.name();
        }
        return files.identity((Location.File) spec.location());
    }

    /** Closes the sessions that have read, which frees their locks and their view of each database. */
    public void release() {
        for (Database database : databases.values()) {
            database.readers().release();
        }
    }

    private JdbcTable open(Location.Relation written, List<TableSpec.DeclaredType> types, boolean isSource) {
        Database database = database(written.connection());
        Text table = written.table() == null
                ? null
                : new Text(parameters.expand(written.table()), written.table().place());
        SqlRelation relation;
        try (Readers.Lease lease = database.readers().lease(Readers.State.ANY)) {
            relation = new SqlRelation(
                    new Location.Relation(written.connection(), table, written.query(), written.where()),
                    parameters.forSql(),
                    lease.session());
        }

        String name = (table == null ? "the query" : "table " + table) + " on " + database.endpoint();
        // A reference's matches are put in order by Keyhit, unless only the database knows that order.
        boolean ordered = isSource || relation.orderItems() == null;
        return new JdbcTable(
                relation,
                new JdbcTable.Request(name, declared(types), ordered, isSource, conversions, settings.chunkBytes()));
    }

    private static Map<String, TypeSpec> declared(List<TableSpec.DeclaredType> types) {
        Map<String, TypeSpec> declared = new HashMap<>();
        for (TableSpec.DeclaredType type : types) {
            declared.put(Names.key(type.column().value()), type.type());
        }
        return declared;
    }

    /** The database of a declared connection. Nothing is sent to it before a session is asked for. */
    public Database database(Text name) {
        String key = Names.key(name.value());
        for (ConnectionSpec spec : job.connections()) {
            if (Names.key(spec.name().value()).equals(key) && !databases.containsKey(key)) {
                Database database = spec.dataSource() == null
                        ? new Database(endpoint(spec), settings.threads(), messages, settings.statements())
                        : Database.of(
                                spec.dataSource(), endpoint(spec), settings.threads(), messages, settings.statements());
                Path file = database.dialect().file(database.endpoint());
                if (file != null) {
                    files.protect(file, "the database of " + database.endpoint());
                }
                databases.put(key, database);
            }
        }
        return requireNonNull(databases.get(key));
    }

    private Endpoint endpoint(ConnectionSpec spec) {
        Text driver = spec.driver();
        return new Endpoint(
                spec.name().value(),
                spec.url().place(),
                parameters.expandUrl(spec.url()),
                spec.user() == null ? null : parameters.expand(spec.user()),
                spec.password() == null ? null : parameters.expandPassword(spec.password()),
                driver == null ? null : files.resolve(parameters.expand(driver), driver.place()),
                job.directory(),
                job.timeZone());
    }

    /** The tables that the job writes, whether as targets or by writing back. */
    public Catalog catalog() {
        if (catalog == null) {
            catalog = new Catalog();
        }
        return catalog;
    }

    public JobFiles files() {
        return files;
    }

    public Parameters parameters() {
        return parameters;
    }

    public List<Table> opened() {
        return opened;
    }

    @Override
    public void close() {
        for (Table table : opened) {
            table.close();
        }
        files.close();
        for (Database database : databases.values()) {
            database.close();
        }
    }
}
