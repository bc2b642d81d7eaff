package io.keyhit.table.jdbc;

import io.keyhit.error.KeyhitException.Owner;
import java.sql.SQLException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whose fault the errors of MariaDB and MySQL are, where their SQL state does not tell. Most have the state HY000, which says nothing. */
final class MariaDbErrors {
    /** No access to the database, a wrong user or password, no such database, a host that is not let in, and a locked or expired account. */
    private static final Set<Integer> LOGINS = Set.of(1044, 1045, 1049, 1130, 1698, 1820, 1862, 3118, 4151);

    /**
     * A value that is cut or wrong, a column without a default, a failed check or CHECK OPTION, what a trigger has signalled, a row
     * without a partition, a character that the column lacks, and invalid JSON.
     */
    private static final Set<Integer> VALUES = Set.of(
            1265, 1300, 1364, 1366, 1369, 1411, 1423, 1525, 1526, 1591, 1644, 1748, 1977, 3140, 3819, 3854, 3988);

    /** A subquery or a UNION with the wrong number of columns, whose state is that of a subquery with too many rows. */
    private static final Set<Integer> STATEMENTS = Set.of(1136, 1222, 1241);

    /** Errors below this are about files, memory and the storage engine. */
    private static final int FIRST_ABOUT_SQL = 1046;

    /**
     * The other errors that a retry may get past: no room, no threads or connections, a failed commit, a damaged or changed table, a lock
     * that is not given, a server that is read-only or not ready, and a statement that was killed or took too long.
     */
    private static final Set<Integer> TRANSIENT = Set.of(
            1105, 1114, 1129, 1135, 1180, 1181, 1194, 1195, 1197, 1203, 1205, 1206, 1223, 1226, 1290, 1296, 1297, 1412,
            1429, 1430, 1436, 1461, 1534, 1598, 1615, 1637, 1689, 1712, 1836, 1927, 1969, 3024, 3100, 3101, 3170, 3572,
            4031, 4060);

    private MariaDbErrors() {}

    static boolean refusesLogin(int code) {
        return LOGINS.contains(code);
    }

    /** Null if the state tells. */
    static @Nullable Owner blame(SQLException failure) {
        int code = failure.getErrorCode();
        if (VALUES.contains(code)) {
            return Owner.DATA;
        }
        if (TRANSIENT.contains(code)) {
            return Owner.MACHINE;
        }
        boolean aboutSql = "HY000".equals(failure.getSQLState()) && code >= FIRST_ABOUT_SQL;
        return aboutSql || STATEMENTS.contains(code) ? Owner.JOB : null;
    }
}
