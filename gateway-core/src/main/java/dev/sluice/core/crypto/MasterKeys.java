package dev.sluice.core.crypto;

import java.util.Base64;
import java.util.List;
import java.util.Optional;

/**
 * The operator's keys. They seal one thing: the store's data key, which seals all else. So replacing a master key
 * rewrites one value, needs nobody's context, and goes unnoticed by gateways that hold the data key already.
 */
public final class MasterKeys {
    private static final String CONTEXT = "data key";

    private final List<Sealer> keys;

    /** The first seals. Any of them may open. */
    public MasterKeys(List<byte[]> keys) {
        this.keys = keys.stream().map(Sealer::new).toList();
    }

    /** A fresh data key, sealed. */
    public String newDataKey() {
        return seal(Base64.getEncoder().encodeToString(Randoms.bytes(Sealer.KEY_BYTES)));
    }

    /** Empty if none of these keys sealed it. */
    public Optional<Sealer> open(String sealedDataKey) {
        return unseal(sealedDataKey).map(key -> new Sealer(Base64.getDecoder().decode(key)));
    }

    /** The same data key, sealed by the first of these keys. */
    public Optional<String> reseal(String sealedDataKey) {
        return unseal(sealedDataKey).map(this::seal);
    }

    private String seal(String dataKey) {
        return keys.get(0).sealToText(dataKey, CONTEXT);
    }

    private Optional<String> unseal(String sealedDataKey) {
        return keys.stream()
                .flatMap(key -> key.openText(sealedDataKey, CONTEXT).stream())
                .findFirst();
    }
}
