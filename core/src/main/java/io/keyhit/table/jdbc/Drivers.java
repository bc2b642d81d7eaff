package io.keyhit.table.jdbc;

import io.keyhit.storage.NativeLibrary;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;

/** Finds a connection's driver. {@code DriverManager} would load every bundled one. */
final class Drivers {
    /** A driver with native code can be loaded only once in a process. */
    private static final Map<Path, ClassLoader> LOADERS = new ConcurrentHashMap<>();

    /** Some drivers notice this only as they connect. */
    private static final String PORT_IS_NO_NUMBER =
            "(?s)jdbc:(sqlserver|h2:tcp|h2:ssl)://[^;:/\\[]*:(?!\\d+([;/,\\\\]|$)).*";

    private Drivers() {}

    static Driver find(Endpoint endpoint, Product product) {
        if (!endpoint.url().startsWith("jdbc:")) {
            throw endpoint.place()
                    .mistake(
                            "the url of " + endpoint
                                    + " is not a JDBC URL. Write it like jdbc:postgresql://host/database or jdbc:sqlite:file.db.");
        }
        if (endpoint.driver() != null) {
            return fromJar(endpoint, endpoint.driver());
        }
        if (product.bundledDriver().isEmpty()) {
            throw endpoint.place()
                    .mistake(
                            "no driver for the url of " + endpoint
                                    + " is bundled. Give the path of its jar in driver. Bundled are postgresql, mariadb, mysql, sqlite, h2 and sqlserver.");
        }
        try {
            Class<? extends Driver> bundled =
                    Class.forName(product.bundledDriver()).asSubclass(Driver.class);
            if (product == Product.SQLITE) {
                NativeLibrary.SQLITE.load();
            }
            return bundled.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw endpoint.place()
                    .mistake(
                            "the driver " + product.bundledDriver()
                                    + " is not on the class path. Add it to the program's dependencies, or give the path of its jar in driver.");
        }
    }

    /** Whether a driver can read a URL. Nothing is sent. */
    static boolean understands(Driver driver, String url) {
        try {
            // These two accept whatever starts as theirs do, and read the rest only now.
            if (Product.of(url) == Product.MARIADB || Product.of(url) == Product.SQL_SERVER) {
                driver.getPropertyInfo(url, new Properties());
            }
            return driver.acceptsURL(url) && !url.matches(PORT_IS_NO_NUMBER);
        } catch (SQLException | RuntimeException e) {
            return false;
        }
    }

    private static Driver fromJar(Endpoint endpoint, Path jar) {
        if (!Files.isRegularFile(jar)) {
            throw endpoint.place()
                    .mistake("there is no file " + jar.normalize() + ", which " + endpoint + " names as its driver.");
        }
        try {
            for (Driver driver :
                    ServiceLoader.load(Driver.class, LOADERS.computeIfAbsent(jar.normalize(), Drivers::loader))) {
                if (driver.acceptsURL(endpoint.url())) {
                    return driver;
                }
            }
        } catch (ServiceConfigurationError | LinkageError | SQLException e) {
            throw endpoint.place()
                    .mistake("the driver " + jar.normalize() + " cannot be loaded: "
                            + endpoint.redact(String.valueOf(e.getMessage())));
        }
        throw endpoint.place().mistake(jar.normalize() + " holds no JDBC driver for the url of " + endpoint + ".");
    }

    /** It does not see the bundled drivers, so that another version of one of those can be named. */
    private static ClassLoader loader(Path jar) {
        try {
            ClassLoader classes =
                    new URLClassLoader(new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
            NativeLibrary.SQLITE.load(classes);
            return classes;
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
