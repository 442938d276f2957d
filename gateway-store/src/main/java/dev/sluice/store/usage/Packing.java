package dev.sluice.store.usage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.usage.Sums;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** The stored form of a {@link Cell}: each series and its sums in turn, with text and arrays after their lengths. */
final class Packing {
    private ByteBuffer out = ByteBuffer.allocate(1 << 10);

    byte[] pack(Map<Series, Sums> cell) {
        out.clear();
        cell.forEach((series, sums) -> {
            for (String text : List.of(
                    series.server(), series.tool(), series.userId(), series.user(), series.teams(), series.outcome())) {
                put(text.getBytes(UTF_8));
            }
            put(sums.durations.encode());
            put(sums.costliest.encode());
            roomFor(1 + 3 * Long.BYTES)
                    .put((byte) (series.sent() ? 1 : 0))
                    .putLong(sums.calls())
                    .putDouble(sums.bytes())
                    .putLong(sums.nanocredits());
        });
        return Arrays.copyOf(out.array(), out.position());
    }

    static void unpack(byte[] packed, BiConsumer<Series, Sums> action) {
        for (ByteBuffer in = ByteBuffer.wrap(packed); in.hasRemaining(); ) {
            String server = text(in);
            String tool = text(in);
            String userId = text(in);
            String user = text(in);
            String teams = text(in);
            String outcome = text(in);
            Sums sums = new Sums();
            sums.durations.addEncoded(bytes(in));
            sums.costliest.addEncoded(bytes(in));
            action.accept(
                    new Series(server, tool, userId, user, teams, outcome, in.get() == 1),
                    sums.add(in.getLong(), in.getDouble(), in.getLong()));
        }
    }

    private void put(byte[] bytes) {
        roomFor(Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
    }

    private ByteBuffer roomFor(int bytes) {
        if (out.remaining() < bytes) {
            out = ByteBuffer.allocate(2 * (out.position() + bytes)).put(out.flip());
        }
        return out;
    }

    private static String text(ByteBuffer in) {
        return new String(bytes(in), UTF_8);
    }

    private static byte[] bytes(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return bytes;
    }
}
