package dev.sluice.core.async;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * A bounded cache of asynchronous loads. Callers that miss together share one load, a failed load is tried again by
 * the next caller, and a key that is evicted while it loads does not get the old value back.
 */
public final class Memo<K, V> {
    private final Cache<K, CompletableFuture<V>> loads;

    public Memo(long maximumSize) {
        // Upkeep is brief, and cheaper on the caller's thread than a hand-off to another.
        this.loads = Caffeine.newBuilder()
                .maximumSize(maximumSize)
                .executor(Runnable::run)
                .build();
    }

    public CompletableFuture<V> get(K key, Supplier<CompletableFuture<V>> loader) {
        return get(key, value -> true, loader);
    }

    /** Loads again if the cached value is no longer {@code usable}. A load under way is joined, whatever it brings. */
    public CompletableFuture<V> get(K key, Predicate<V> usable, Supplier<CompletableFuture<V>> loader) {
        CompletableFuture<V> cached = loads.getIfPresent(key);
        if (cached != null
                && (!cached.isDone() || (!cached.isCompletedExceptionally() && usable.test(cached.join())))) {
            return cached;
        }
        CompletableFuture<V> mine = new CompletableFuture<>();
        boolean won = cached == null
                ? loads.asMap().putIfAbsent(key, mine) == null
                : loads.asMap().replace(key, cached, mine);
        if (!won) {
            return get(key, usable, loader);
        }
        var unused = Futures.attempt(loader).whenComplete((value, failure) -> {
            if (failure == null) {
                mine.complete(value);
            } else {
                // Keys may come from strangers, as tokens do; failures must not crowd out what is in use.
                loads.asMap().remove(key, mine);
                mine.completeExceptionally(failure);
            }
        });
        return mine;
    }

    public void evict(K key) {
        loads.invalidate(key);
    }

    public void evictIf(Predicate<K> test) {
        loads.asMap().keySet().removeIf(test);
    }
}
