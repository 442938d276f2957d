package dev.sluice.server.net;

import java.util.concurrent.atomic.AtomicLong;

/** The most bytes that all messages in flight may hold together. */
public final class ByteBudget {
    private final long capacity;
    private final AtomicLong used = new AtomicLong();

    public ByteBudget(long bytes) {
        capacity = bytes;
    }

    /** All or nothing. */
    public boolean tryReserve(long bytes) {
        long before;
        do {
            before = used.get();
            if (bytes > capacity - before) {
                return false;
            }
        } while (!used.compareAndSet(before, before + bytes));
        return true;
    }

    /** For bytes that cannot be refused any more. A negative number gives some back. */
    public void overdraw(long bytes) {
        used.addAndGet(bytes);
    }

    public void release(long bytes) {
        used.addAndGet(-bytes);
    }

    public long capacity() {
        return capacity;
    }

    public long used() {
        return used.get();
    }
}
