package io.keyhit.benchmarks.process;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The JDBC process: extends each payment by what one prepared query gives for the key in its first column. */
public final class RowByRowMain {
    private RowByRowMain() {}

    public static void main(String[] args) throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection(System.getenv(PostgresServer.URL_VARIABLE));
                PreparedStatement query = connection.prepareStatement(Files.readString(Path.of(args[0])));
                CsvReader<CsvRecord> source = CsvReader.builder().ofCsvRecord(Path.of("payments.csv"));
                CsvWriter target =
                        CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(Path.of("out", "result.csv"))) {
            // Spares the server a transaction for each row.
            connection.setAutoCommit(false);
            enrich(source.iterator(), query, target);
        }
    }

    private static void enrich(Iterator<CsvRecord> source, PreparedStatement query, CsvWriter target)
            throws SQLException {
        List<String> header = new ArrayList<>(source.next().getFields());
        ResultSetMetaData returned = query.getMetaData();
        int returnedCount = returned.getColumnCount();
        for (int column = 1; column <= returnedCount; column++) {
            header.add(returned.getColumnLabel(column));
        }
        target.writeRecord(header);
        while (source.hasNext()) {
            List<String> row = new ArrayList<>(source.next().getFields());
            query.setInt(1, Integer.parseInt(row.get(0)));
            try (ResultSet match = query.executeQuery()) {
                boolean hit = match.next();
                for (int column = 1; column <= returnedCount; column++) {
                    row.add(hit ? match.getString(column) : "");
                }
            }
            target.writeRecord(row);
        }
    }
}
