package dev.sluice.core.async;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Things under way, by a key that several may share. Such a key names none of them. Safe on any thread. */
public final class Namesakes<K, V> {
    private final Map<K, List<V>> byKey = new ConcurrentHashMap<>();

    public void add(K key, V value) {
        byKey.merge(
                key,
                List.of(value),
                (others, added) ->
                        Stream.concat(others.stream(), added.stream()).toList());
    }

    /** For a value that was added. */
    public void remove(K key, V value) {
        byKey.computeIfPresent(
                key,
                (same, all) -> all.size() == 1
                        ? null
                        : all.stream().filter(other -> !value.equals(other)).toList());
    }

    public Optional<V> only(K key) {
        List<V> values = byKey.getOrDefault(key, List.of());
        return values.size() == 1 ? Optional.of(values.get(0)) : Optional.empty();
    }
}
