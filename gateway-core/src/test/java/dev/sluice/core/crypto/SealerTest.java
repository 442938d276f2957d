package dev.sluice.core.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SealerTest {
    private final byte[] key = Randoms.bytes(Sealer.KEY_BYTES);
    private final Sealer sealer = new Sealer(key);

    @Test
    void sealedDataOpensOnlyUnderItsKeyAndInItsContext() {
        byte[] sealed = sealer.seal("tøken", "ana");

        assertThat(new Sealer(key).open(sealed, "ana")).hasValue("tøken");
        assertThat(sealer.open(sealed, "ben")).isEmpty();
        assertThat(new Sealer(Randoms.bytes(Sealer.KEY_BYTES)).open(sealed, "ana"))
                .isEmpty();
        assertThat(sealer.seal("tøken", "ana")).isNotEqualTo(sealed);
    }

    @Test
    void aChangeOrACutAtAnyByteIsNoticed() {
        byte[] sealed = sealer.seal("token", "ana");
        for (int i = 0; i < sealed.length; i++) {
            byte[] changed = sealed.clone();
            changed[i] ^= 1;

            assertThat(sealer.open(changed, "ana")).isEmpty();
            assertThat(sealer.open(Arrays.copyOf(sealed, i), "ana")).isEmpty();
        }
    }

    @Test
    void theTextFormFitsAUrlAndGarbageOpensToNothing() {
        String sealed = sealer.sealToText("token".repeat(50), "ana");

        assertThat(sealed).matches("[\\w-]+");
        assertThat(sealer.openText(sealed, "ana")).hasValue("token".repeat(50));
        assertThat(sealer.openText("%%", "ana")).isEmpty();
    }

    @Test
    void aShortKeyIsRefused() {
        assertThatThrownBy(() -> new Sealer(new byte[16])).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void theDigestIsSha256() {
        assertThat(Digests.sha256("abc")).isEqualTo("ungWv48Bz-pBQUDeXa4iI7ADYaOWF3qctBD_YfIAFa0");
    }
}
