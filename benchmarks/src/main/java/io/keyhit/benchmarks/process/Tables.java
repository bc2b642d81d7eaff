package io.keyhit.benchmarks.process;

import io.keyhit.benchmarks.workload.Script;
import io.keyhit.benchmarks.workload.Workspace;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;

/** A workspace's tables in PostgreSQL, in a schema of their own. */
public final class Tables implements Closeable {
    private final PostgresServer server;
    private final Workspace workspace;
    private final boolean keep;

    private Tables(PostgresServer server, Workspace workspace, boolean keep) {
        this.server = server;
        this.workspace = workspace;
        this.keep = keep;
    }

    /** Loads the tables unless an earlier run left them. Tables found that way are always kept. */
    public static Tables open(Workspace workspace, boolean keep) throws IOException, InterruptedException {
        PostgresServer server = PostgresServer.given();
        String exists = "SELECT to_regnamespace('" + workspace.schema() + "') IS NOT NULL";
        boolean found = server.psql(workspace.folder(), "--tuples-only", "--command=" + exists)
                .endsWith("t");
        if (!found) {
            // One transaction, so that a schema that exists is complete.
            server.psql(
                    workspace.folder(),
                    "--single-transaction",
                    "--command=CREATE SCHEMA " + workspace.schema(),
                    "--file=" + Script.TABLES.fileName());
        }
        return new Tables(server, workspace, keep || found);
    }

    public void run(Script script) throws IOException, InterruptedException {
        server.psql(workspace.folder(), "--file=" + script.fileName());
    }

    @Override
    public void close() throws IOException {
        if (keep) {
            return;
        }
        try {
            server.psql(workspace.folder(), "--command=DROP SCHEMA " + workspace.schema() + " CASCADE");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the schema " + workspace.schema() + " may be left");
        }
    }
}
