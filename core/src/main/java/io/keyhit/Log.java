package io.keyhit;

import io.keyhit.run.Run;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells SLF4J what the command line would print, and keeps the warnings. */
final class Log implements Run.Listener, Internals.Heard {
    private static final Logger LOGGER = LoggerFactory.getLogger("io.keyhit");

    private final List<String> warnings = new CopyOnWriteArrayList<>();

    static @Nullable Consumer<String> statements() {
        return LOGGER.isDebugEnabled() ? LOGGER::debug : null;
    }

    @Override
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    @Override
    public void warning(String message) {
        warnings.add(message);
        LOGGER.warn(message);
    }

    @Override
    public void notice(String message) {
        LOGGER.info(message);
    }

    @Override
    public boolean wantsPlan() {
        return LOGGER.isDebugEnabled();
    }

    @Override
    public void detail(String line) {
        LOGGER.debug(line);
    }
}
