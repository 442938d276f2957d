package dev.sluice.core.usage;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The ten calls with the most estimated credits, and among equals the most bytes. Merges without loss. */
public final class Costliest {
    private static final int KEPT = 10;
    private static final Comparator<Call> ORDER = Comparator.comparingLong(Call::nanocredits)
            .thenComparingLong(Call::bytes)
            .thenComparingLong(Call::id)
            .reversed();

    private final List<Call> calls = new ArrayList<>();

    public record Call(long id, long nanocredits, long bytes) {}

    /** Replaces what was known of the same call. */
    public void add(Call call) {
        if (calls.size() == KEPT && ORDER.compare(call, calls.get(KEPT - 1)) > 0) {
            return;
        }
        calls.removeIf(known -> known.id == call.id);
        calls.add(-Collections.binarySearch(calls, call, ORDER) - 1, call);
        if (calls.size() > KEPT) {
            calls.remove(KEPT);
        }
    }

    public void add(Costliest other) {
        other.calls.forEach(this::add);
    }

    /** The costliest first. */
    public List<Call> calls() {
        return List.copyOf(calls);
    }

    public byte[] encode() {
        ByteBuffer bytes = ByteBuffer.allocate(calls.size() * 3 * Long.BYTES);
        calls.forEach(call -> bytes.putLong(call.id).putLong(call.nanocredits).putLong(call.bytes));
        return bytes.array();
    }

    public void addEncoded(byte[] encoded) {
        for (ByteBuffer bytes = ByteBuffer.wrap(encoded); bytes.hasRemaining(); ) {
            add(new Call(bytes.getLong(), bytes.getLong(), bytes.getLong()));
        }
    }
}
