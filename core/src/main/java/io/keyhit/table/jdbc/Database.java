package io.keyhit.table.jdbc;

import static java.util.Objects.requireNonNull;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.KeyhitException.Owner;
import io.keyhit.storage.Pause;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** One of a job's connections: opens sessions to it, spells its names, and explains its failures. */
public final class Database implements AutoCloseable {
    private static final int LONGEST_SHOWN = 1000;
    private static final int LOCK_RETRY_MILLIS = 50;
    /** A list that repeats an item three times or more. */
    private static final Pattern REPEATS = Pattern.compile(
            "((?:, | OR )(?:\\?|\\([^()]{1,500}+\\)|CAST\\(\\?[^,]{1,100}+|CONVERT\\(\\?[^,]{1,100}?(?=[,)] |\\)$)))\\1{2,}+");

    private final Endpoint endpoint;
    private final Product product;
    private final SqlDialect dialect;
    private final Connector connector;
    /** Whether the driver can read a URL. */
    private final Predicate<String> understood;

    private final @Nullable Consumer<String> listener;
    private final Set<String> told = ConcurrentHashMap.newKeySet();
    private final Readers readers;
    private final DatabaseIdentity identity;
    private volatile @Nullable Identifiers identifiers;

    /** A data source does not take the dialect's settings. */
    private final boolean takesSettings;

    private interface Connector {
        @Nullable
        Connection connect(String url, Properties properties) throws SQLException;
    }

    /**
     * Connects to nothing yet.
     *
     * @param threads how many queries may be under way at once
     * @param listener hears each distinct statement, on any thread
     */
    public Database(Endpoint endpoint, int threads, @Nullable Consumer<String> listener) {
        this(endpoint, Drivers.find(endpoint, Product.of(endpoint.url())), threads, listener);
    }

    private Database(Endpoint endpoint, Driver driver, int threads, @Nullable Consumer<String> listener) {
        this(endpoint, driver::connect, url -> Drivers.understands(driver, url), null, threads, listener);
    }

    /** One whose sessions come from a data source, which is asked now for the URL and the user that the endpoint lacks. */
    public static Database of(DataSource source, Endpoint unnamed, int threads, @Nullable Consumer<String> listener) {
        try (Connection connection = source.getConnection()) {
            DatabaseMetaData description = connection.getMetaData();
            Endpoint endpoint = new Endpoint(
                    unnamed.name(),
                    unnamed.place(),
                    String.valueOf(description.getURL()),
                    description.getUserName(),
                    null,
                    null,
                    Path.of("").toAbsolutePath(),
                    unnamed.zone());
            String scope = " " + connection.getCatalog() + " " + connection.getSchema();
            return new Database(
                    endpoint, (url, properties) -> source.getConnection(), url -> true, scope, threads, listener);
        } catch (SQLException e) {
            throw new KeyhitException(Owner.MACHINE, "cannot open " + unnamed + ": " + e.getMessage(), e);
        }
    }

    private Database(
            Endpoint endpoint,
            Connector connector,
            Predicate<String> understood,
            @Nullable String sourceScope,
            int threads,
            @Nullable Consumer<String> listener) {
        this.endpoint = endpoint;
        this.product = Product.of(endpoint.url());
        this.dialect = product.newDialect();
        this.identity = DatabaseIdentity.of(endpoint, dialect.file(endpoint), sourceScope == null ? "" : sourceScope);
        this.connector = connector;
        this.takesSettings = sourceScope == null;
        this.understood = understood;
        this.listener = listener;
        this.readers = new Readers(this, threads);
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    public Product product() {
        return product;
    }

    public SqlDialect dialect() {
        return dialect;
    }

    /** The sessions that read. */
    public Readers readers() {
        return readers;
    }

    /** Opens a session that commits each statement, and which the caller closes. Only one that {@code writes} may create the database. */
    public Session connect(boolean writes) {
        Properties properties = new Properties();
        if (endpoint.user() != null) {
            properties.setProperty("user", endpoint.user());
        }
        if (endpoint.password() != null) {
            properties.setProperty("password", endpoint.password());
        }
        String url = takesSettings ? dialect.prepare(endpoint, writes, properties) : endpoint.url();
        Connection connection = null;
        try {
            connection = connector.connect(url, properties);
            if (connection == null) {
                throw new SQLException("its driver does not understand the url");
            }
            connection.setAutoCommit(true);
            dialect.start(connection, endpoint.zone());
            if (identifiers == null) {
                identifiers = Identifiers.of(connection.getMetaData());
            }
            return new Session(this, connection);
        } catch (SQLException | RuntimeException e) {
            if (connection != null) {
                new Session(this, connection).close();
            }
            if (e instanceof SQLException refusal && dialect.retriesAfter(refusal, properties)) {
                return connect(writes);
            }
            String reason = reason(e).replace(url, "the URL");
            throw !understood.test(url) || (e instanceof SQLException refusal && dialect.faultsUrl(refusal))
                    ? endpoint.place()
                            .mistake(
                                    "the url of " + endpoint + " is malformed: " + reason
                                            + "\n    Write it like jdbc:postgresql://host:5432/database or jdbc:sqlite:file.db.")
                    : KeyhitException.machine("cannot open " + endpoint + ": " + reason);
        } catch (Error e) {
            if (connection != null) {
                new Session(this, connection).close();
            }
            throw e;
        }
    }

    public DatabaseIdentity identity() {
        return identity;
    }

    /** Whether two connections are one in all but name. */
    public boolean hasViewOf(Database other) {
        return identity.view().equals(other.identity.view());
    }

    /** Takes a lock by name, which is held until the session is closed. Null if it is still another's after the wait. */
    public @Nullable Session lock(String name, Duration wait) {
        Sql sql = new Sql(requireNonNull(dialect.lockStatement()), List.of("keyhit " + name));
        Session session = connect(false);
        try (PreparedStatement statement = session.inquire(sql)) {
            for (long waited = 0; waited <= wait.toMillis(); waited += LOCK_RETRY_MILLIS) {
                try (ResultSet taken = statement.executeQuery()) {
                    if (taken.next() && taken.getBoolean(1)) {
                        return session;
                    }
                }
                Pause.millis(LOCK_RETRY_MILLIS);
            }
            session.close();
            return null;
        } catch (SQLException e) {
            session.close();
            throw failure(sql.text(), e);
        }
    }

    /** How it spells names. A session must have been opened. */
    public Identifiers identifiers() {
        return requireNonNull(identifiers);
    }

    public String quote(String name) {
        return identifiers().quote(name);
    }

    /** Shows a statement to whoever wants to see them, unless it has been shown. */
    public void tell(String statement) {
        if (listener != null && told.add(shortened(statement))) {
            listener.accept(endpoint + ": " + shortened(statement));
        }
    }

    private static String shortened(String statement) {
        return REPEATS.matcher(statement).replaceAll("$1, ...");
    }

    /** Whose fault a failure is. */
    public Owner blame(SQLException failure) {
        return dialect.blame(failure);
    }

    /** The driver's own words, on one line and without secrets. */
    public String reason(Throwable failure) {
        String message = failure.getMessage() == null ? failure.getClass().getSimpleName() : failure.getMessage();
        // H2 repeats the statement.
        return endpoint.redact(message)
                .replaceFirst("(?s); SQL statement:.*", "")
                .strip()
                .replaceAll("\\s*\\R\\s*", " ");
    }

    /** A failed statement, with the connection's name. */
    public KeyhitException failure(String statement, SQLException cause) {
        return new KeyhitException(blame(cause), describe(statement, cause), null);
    }

    /** The words of {@link #failure}. */
    public String describe(String statement, SQLException cause) {
        String shown = shortened(statement);
        return endpoint + ": " + reason(cause) + "\n    in: "
                + (shown.length() > LONGEST_SHOWN ? shown.substring(0, LONGEST_SHOWN) + "..." : shown);
    }

    /** Ends all reading. */
    @Override
    public void close() {
        readers.close();
    }
}
