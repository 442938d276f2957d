package dev.sluice.server.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import ch.qos.logback.classic.Logger;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.util.ResourceLeakDetector;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;
import org.slf4j.LoggerFactory;

class LeakCheckTest {
    private final Logger detectorLog = (Logger) LoggerFactory.getLogger(ResourceLeakDetector.class);

    @BeforeEach
    void keepTheDeliberateLeakOutOfTheBuildLog() {
        detectorLog.setAdditive(false);
    }

    @AfterEach
    void restoreTheLog() {
        detectorLog.setAdditive(true);
    }

    @Test
    void aClassThatLeaksFailsWithoutHavingAskedForTheCheck() {
        assertThat(run(Leaky.class).getFailures())
                .singleElement()
                .satisfies(failure ->
                        assertThat(failure.getException()).hasMessageContainingAll("never released", "losesABuffer"));
    }

    @Test
    void aClassThatReleasesPasses() {
        TestExecutionSummary summary = run(Tidy.class);

        assertThat(summary.getFailures()).isEmpty();
        assertThat(summary.getTestsSucceededCount()).isOne();
    }

    private static TestExecutionSummary run(Class<?> tests) {
        var listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectClass(tests))
                                .filters(EngineFilter.includeEngines("junit-jupiter"))
                                .build(),
                        listener);
        return listener.getSummary();
    }

    static class Leaky {
        @Test
        void losesABuffer() {
            assertThat(PooledByteBufAllocator.DEFAULT.directBuffer(8).refCnt()).isOne();
        }
    }

    static class Tidy {
        @Test
        void releasesItsBuffer() {
            assertThat(PooledByteBufAllocator.DEFAULT.directBuffer(8).release()).isTrue();
        }
    }
}
