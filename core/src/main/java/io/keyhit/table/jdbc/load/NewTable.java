package io.keyhit.table.jdbc.load;

import io.keyhit.error.KeyhitException;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.Session;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.TableName;
import io.keyhit.value.Schema;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * A table that the run creates, once it has seen all the values that the table must hold. Where a definition cannot be
 * rolled back, it is filled under another name, and gets its own after the commit.
 */
final class NewTable extends TargetTable {
    private final Schema schema;
    private final List<Extent> extents;
    private volatile boolean provisional;

    NewTable(Database database, String written, Schema schema) {
        super(
                database,
                written,
                "",
                schema.columns().stream()
                        .map(column -> new SqlColumn(column.name(), kindOf(column.type()), "", Types.OTHER, 0, 0, ""))
                        .toList(),
                Map.of());
        this.schema = schema;
        this.extents = schema.types().stream().map(Extent::new).toList();
    }

    synchronized void observe(List<LoadPlan.Field> fields, Rows rows) {
        for (int i = 0; i < fields.size(); i++) {
            extents.get(fields.get(i).position()).add(rows.columns().get(i), rows.selected());
        }
    }

    void create(Statements statements) {
        Database database = statements.database();
        LoadDialect dialect = statements.dialect();
        StringJoiner definitions = new StringJoiner(", ", " (", ")");
        for (int i = 0; i < schema.size(); i++) {
            definitions.add(
                    database.quote(database.identifiers().fold(schema.column(i).name())) + " "
                            + dialect.typeFor(extents.get(i)));
        }
        List<String> parts = new ArrayList<>(database.identifiers().parts(written()));
        boolean rollsBack = statements.ask(
                "the description of the database", () -> dialect.rollsBackDefinitions(statements.session()));
        if (!rollsBack) {
            parts.set(parts.size() - 1, statements.unusedName());
        }
        String name = parts.stream().map(database::quote).collect(Collectors.joining("."));
        become(name, List.of());
        provisional = !rollsBack;
        statements.execute(Sql.of("CREATE TABLE " + name + definitions + dialect.tableOptions()));
        become(name, statements.columnsOf(name));
    }

    /** Whether it may be there under another name than its own. */
    boolean isProvisional() {
        return provisional;
    }

    void rename(Statements statements) {
        Database database = statements.database();
        statements.execute(Sql.of(statements.dialect().rename(sql(), TableName.of(written(), database), database)));
        provisional = false;
    }

    /** Removes it by a session of its own, since the run's may be what has failed. */
    void drop(Database database) {
        provisional = false;
        try (Session session = database.connect(false);
                PreparedStatement drop = session.prepare(Sql.of("DROP TABLE " + sql()))) {
            drop.execute();
        } catch (SQLException | KeyhitException e) {
            // It was never made, or the database is out of reach. The run's own failure is the one to tell.
        }
    }
}
