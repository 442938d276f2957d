package dev.sluice.sandbox.http;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Memory that cannot grow without end, however long the demo runs. */
public final class Bounded {
    private static final int ENTRIES = 10_000;

    private Bounded() {}

    /** A thread-safe map that forgets the entry least recently used. */
    public static <V> Map<String, V> map() {
        return Collections.synchronizedMap(new LinkedHashMap<String, V>(16, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<String, V> eldest) {
                return size() > ENTRIES;
            }
        });
    }
}
