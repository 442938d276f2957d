package dev.sluice.server.net;

import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.util.ResourceLeakDetector;
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails a test class that loses a Netty buffer without releasing it. JUnit finds it on the class path. */
public final class LeakCheck implements BeforeAllCallback, AfterAllCallback {
    private static final Queue<String> LEAKS = new ConcurrentLinkedQueue<>();

    @Override
    public void beforeAll(ExtensionContext context) {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
        ByteBufUtil.setLeakListener((type, records) -> LEAKS.add(records));
    }

    @Override
    public void afterAll(ExtensionContext context) throws InterruptedException {
        // References are queued a collection at a time, so the second proves that all of the first have been.
        collectGarbage();
        collectGarbage();
        // The detector looks for lost buffers only when it tracks a new one.
        ByteBufAllocator.DEFAULT.directBuffer(1).release();
        List<String> leaks =
                Stream.generate(LEAKS::poll).takeWhile(Objects::nonNull).toList();
        if (!leaks.isEmpty()) {
            throw new AssertionError("A buffer was never released:" + String.join("\n", leaks));
        }
    }

    private static void collectGarbage() throws InterruptedException {
        var collected = new ReferenceQueue<Object>();
        var marker = new PhantomReference<>(new Object(), collected);
        System.gc();
        if (collected.remove(10_000) != marker) {
            throw new AssertionError("Leaks cannot be found, because System.gc() collected nothing");
        }
    }
}
