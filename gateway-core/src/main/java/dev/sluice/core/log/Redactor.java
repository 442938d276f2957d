package dev.sluice.core.log;

import dev.sluice.core.json.RawJson;

/** Writes a call's arguments as the log may keep them: still JSON, with secrets replaced. */
@FunctionalInterface
public interface Redactor {
    String redact(RawJson arguments);
}
