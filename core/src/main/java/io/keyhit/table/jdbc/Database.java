package io.keyhit.table.jdbc;

import static java.util.Objects.requireNonNull;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.KeyhitException.Owner;
import io.keyhit.error.Messages;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** One of a job's connections: opens sessions to it, spells its names, and explains its failures. */
public final class Database implements AutoCloseable {
    private static final int LONGEST_SHOWN = 1000;

    /** A list that repeats an item three times or more. */
    private static final Pattern REPEATS = Pattern.compile(
            "((?:, | OR )(?:\\?|\\([^()]{1,500}+\\)|CAST\\(\\?[^,]{1,100}+|CONVERT\\(\\?[^,]{1,100}?(?=[,)] |\\)$)))\\1{2,}+");

    private final Endpoint endpoint;
    private final Product product;
    private final SqlDialect dialect;
    private final Connector connector;
    /** Whether the driver can read a URL. */
    private final Predicate<String> understood;

    private final Messages messages;
    private final LockWaitMonitor lockWaits = new LockWaitMonitor(this);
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
    public Database(Endpoint endpoint, int threads, Messages messages, @Nullable Consumer<String> listener) {
        this(endpoint, Drivers.find(endpoint, Product.of(endpoint.url())), threads, messages, listener);
    }

    private Database(
            Endpoint endpoint, Driver driver, int threads, Messages messages, @Nullable Consumer<String> listener) {
        this(endpoint, driver::connect, url -> Drivers.understands(driver, url), null, threads, messages, listener);
    }

    /** One whose sessions come from a data source, which is asked now for the URL and the user that the endpoint lacks. */
    public static Database of(
            DataSource source, Endpoint unnamed, int threads, Messages messages, @Nullable Consumer<String> listener) {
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
                    unnamed.timeZone());
            String scope = " " + connection.getCatalog() + " " + connection.getSchema();
            return new Database(
                    endpoint,
                    (url, properties) -> source.getConnection(),
                    url -> true,
                    scope,
                    threads,
                    messages,
                    listener);
        } catch (SQLException e) {
            // The product is not known yet. A pool reports its driver's failure as the cause of its own.
            boolean refused = ExceptionUtils.stream(e)
                    .anyMatch(cause -> cause instanceof SQLException failure && new SqlDialect().refusesLogin(failure));
            throw new KeyhitException(
                    refused ? Owner.JOB : Owner.MACHINE, "cannot open " + unnamed + ": " + e.getMessage(), e);
        }
    }

    private Database(
            Endpoint endpoint,
            Connector connector,
            Predicate<String> understood,
            @Nullable String sourceScope,
            int threads,
            Messages messages,
            @Nullable Consumer<String> listener) {
        this.endpoint = endpoint;
        this.product = Product.of(endpoint.url());
        this.dialect = product.newDialect(endpoint.timeZone());
        this.identity = DatabaseIdentity.of(endpoint, dialect.file(endpoint), sourceScope == null ? "" : sourceScope);
        this.connector = connector;
        this.takesSettings = sourceScope == null;
        this.understood = understood;
        this.messages = messages;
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

    /** Hears what the user should know besides its failures. */
    public Messages messages() {
        return messages;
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
            Session session = new Session(this, connection);
            connection.setAutoCommit(true);
            dialect.start(session);
            if (identifiers == null) {
                identifiers = Identifiers.of(connection.getMetaData());
            }
            // A data source may have no connection to spare for the monitor.
            if (takesSettings) {
                lockWaits.watch(dialect.sessionId(connection));
            }
            return session;
        } catch (SQLException | RuntimeException e) {
            if (connection != null) {
                new Session(this, connection).close();
            }
            if (e instanceof SQLException refusal && dialect.retriesAfter(refusal, properties)) {
                return connect(writes);
            }
            throw cannotOpen(url, e);
        } catch (Error e) {
            if (connection != null) {
                new Session(this, connection).close();
            }
            throw e;
        }
    }

    private KeyhitException cannotOpen(String url, Exception failure) {
        String reason = reason(failure, url);
        if (!understood.test(url) || (failure instanceof SQLException refusal && dialect.faultsUrl(refusal))) {
            return endpoint.place()
                    .mistake(
                            "the url of " + endpoint + " is malformed: " + reason
                                    + "\n    Write it like jdbc:postgresql://host:5432/database or jdbc:sqlite:file.db, and give user and password as keys of their own.");
        }
        return failure instanceof SQLException refusal && dialect.refusesLogin(refusal)
                ? endpoint.place()
                        .mistake("cannot open " + endpoint + ": " + reason
                                + "\n    Check its user, its password and the database in its url.")
                : KeyhitException.machine("cannot open " + endpoint + ": " + reason);
    }

    public DatabaseIdentity identity() {
        return identity;
    }

    /** Whether two connections are one in all but name. */
    public boolean hasViewOf(Database other) {
        return identity.view().equals(other.identity.view());
    }

    /** How it spells names. A session must have been opened. */
    public Identifiers identifiers() {
        return requireNonNull(identifiers);
    }

    public String quote(String name) {
        return identifiers().quote(name);
    }

    /** Says that the run is held up by another user of the database. */
    void tellOfLockWait() {
        messages.notice("waiting for a lock that another user of " + endpoint + " holds");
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
        return reason(failure, endpoint.url());
    }

    private String reason(Throwable failure, String sentUrl) {
        String message = failure.getMessage() == null ? failure.getClass().getSimpleName() : failure.getMessage();
        // H2 repeats the statement.
        return endpoint.redact(message.replace(sentUrl, "the URL"))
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
        return endpoint + ": " + dialect.hint(cause) + reason(cause) + "\n    in: "
                + (shown.length() > LONGEST_SHOWN ? shown.substring(0, LONGEST_SHOWN) + "..." : shown);
    }

    /** Ends all reading. */
    @Override
    public void close() {
        lockWaits.close();
        readers.close();
    }
}
