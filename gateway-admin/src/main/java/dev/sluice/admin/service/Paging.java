package dev.sluice.admin.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Which slice of a list is wanted. A cursor names the last item seen, so additions and removals skip and repeat nothing. */
public record Paging(@Nullable String cursor, int limit) {
    public static final int DEFAULT_LIMIT = 100;
    public static final int MAX_LIMIT = 1_000;

    /** For what is held in memory anyway. */
    public static final Paging ALL = new Paging(null, Integer.MAX_VALUE);

    /** A log that is read backwards. */
    @FunctionalInterface
    public interface Log<T> {
        List<T> before(long id, int limit);
    }

    /** In the order of a key that no two items share. */
    public <T> Slice<T> byKey(Collection<T> all, Function<T, String> key) {
        String after = after(text -> text, "");
        return slice(
                all.stream()
                        .filter(item -> cursor == null || key.apply(item).compareTo(after) > 0)
                        .sorted(Comparator.comparing(key))
                        .limit(limit + 1L)
                        .toList(),
                key);
    }

    public <T> Slice<T> newestFirst(Log<T> log, ToLongFunction<T> id) {
        return slice(
                log.before(after(Long::valueOf, Long.MAX_VALUE), limit + 1),
                item -> Long.toString(id.applyAsLong(item)));
    }

    private <K> K after(Function<String, K> parser, K start) {
        try {
            return cursor == null
                    ? start
                    : parser.apply(new String(Base64.getUrlDecoder().decode(cursor), UTF_8));
        } catch (IllegalArgumentException e) {
            throw new AdminException(400, "cursor: must be the 'next' of an earlier reply from this list");
        }
    }

    private <T> Slice<T> slice(List<T> found, Function<T, String> key) {
        if (found.size() <= limit) {
            return new Slice<>(found, null);
        }
        byte[] last = key.apply(found.get(limit - 1)).getBytes(UTF_8);
        return new Slice<>(
                found.subList(0, limit), Base64.getUrlEncoder().withoutPadding().encodeToString(last));
    }
}
