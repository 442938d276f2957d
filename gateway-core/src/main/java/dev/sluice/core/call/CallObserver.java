package dev.sluice.core.call;

import dev.sluice.core.log.CallEnding;
import org.jspecify.annotations.Nullable;

/** Hears of every call that ends, refused or not. Called on an event loop. */
@FunctionalInterface
public interface CallObserver {
    /** The tool is null unless it is known to exist, so that callers cannot invent labels. */
    void onEnd(String server, @Nullable String tool, CallEnding ending);
}
