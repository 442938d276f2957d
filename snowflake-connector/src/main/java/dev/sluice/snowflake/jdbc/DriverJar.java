package dev.sluice.snowflake.jdbc;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.snowflake.account.AccountException;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The driver lies in drivers/ beside this module's jar, and gets its own class loader at first use. On the class path,
 * its entries would be indexed at every start, and its services would replace the JDK's XML parser and join every JDBC lookup.
 */
final class DriverJar {
    private static final Logger DRIVER_LOG = Logger.getLogger("net.snowflake");

    private static @Nullable Driver driver;

    private DriverJar() {}

    static synchronized Driver driver() {
        if (driver == null) {
            try {
                driver = load(
                        new URLClassLoader(new URL[] {jar().toUri().toURL()}, ClassLoader.getPlatformClassLoader()));
            } catch (IOException | URISyntaxException | ReflectiveOperationException e) {
                throw new AccountException("Snowflake's JDBC driver could not be loaded: " + e);
            }
        }
        return driver;
    }

    private static Path jar() throws IOException, URISyntaxException {
        URL module = DriverJar.class.getProtectionDomain().getCodeSource().getLocation();
        return Path.of(module.toURI())
                .resolveSibling("drivers/snowflake-jdbc.jar")
                .toRealPath();
    }

    private static Driver load(ClassLoader loader) throws ReflectiveOperationException {
        // The JDK alone cannot decrypt the keys that Snowflake's instructions produce.
        System.setProperty("net.snowflake.jdbc.useBundledBouncyCastleForPrivateKeyDecryption", "true");
        // Its failures reach the user as exceptions; its own log would repeat them with stack traces.
        DRIVER_LOG.setUseParentHandlers(false);
        switchOffMinicore(loader.loadClass("net.snowflake.client.internal.core.minicore.Minicore"));
        return loader.loadClass("net.snowflake.client.api.driver.SnowflakeDriver")
                .asSubclass(Driver.class)
                .getConstructor()
                .newInstance();
    }

    /**
     * Minicore is a native library that the driver loads to report on the machine. Its only switch is the variable
     * SNOWFLAKE_DISABLE_MINICORE, which a process cannot set for itself, so this does what the variable does. With a
     * driver that has no such fields it fails, and the driver is not used.
     */
    private static void switchOffMinicore(Class<?> minicore) throws ReflectiveOperationException {
        MethodHandles.Lookup inside = MethodHandles.privateLookupIn(minicore, MethodHandles.lookup());
        inside.findStaticVarHandle(minicore, "DISABLED_VIA_ENV_VAR", boolean.class)
                .set(true);
        inside.findStaticVarHandle(minicore, "INITIALIZATION_FUTURE", CompletableFuture.class)
                .setVolatile(completedFuture(null));
    }
}
