package io.keyhit.table.jdbc.load;

import io.keyhit.table.jdbc.Session;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;

/** A database that Keyhit does not know. Its driver is asked what it can do. */
final class StandardLoads extends LoadDialect {
    /** Such a table is created under its own name, since there is no standard way to rename one. */
    @Override
    boolean rollsBackDefinitions(Session session) throws SQLException {
        DatabaseMetaData database = session.connection().getMetaData();
        return database.supportsDataDefinitionAndDataManipulationTransactions()
                && !database.dataDefinitionCausesTransactionCommit();
    }
}
