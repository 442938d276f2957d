package dev.sluice.core.crypto;

import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The operator's keys. They seal one thing: the store's data keys, which seal all else. A rotation puts a new data key
 * in front of the others. Those are kept, so that nothing is lost if it is cut short or a gateway hears of it late.
 */
public final class MasterKeys {
    private static final String CONTEXT = "data keys";
    private static final String SEPARATOR = ",";

    private final Sealer sealer;

    /** The first seals. Any of them may open. */
    public MasterKeys(List<byte[]> keys) {
        this.sealer = new Sealer(new Keyring(keys));
    }

    /** The data keys of a new store, sealed. */
    public String newDataKeys() {
        return sealer.sealToText(newKey(), CONTEXT);
    }

    /** Empty if none of these keys sealed them. */
    public Optional<Keyring> open(String sealedDataKeys) {
        return sealer.openText(sealedDataKeys, CONTEXT)
                .map(keys -> new Keyring(Stream.of(keys.split(SEPARATOR))
                        .map(Base64.getDecoder()::decode)
                        .toList()));
    }

    /** The same with a new data key in front, sealed by the first of these keys. */
    public Optional<String> rotate(String sealedDataKeys) {
        return sealer.openText(sealedDataKeys, CONTEXT)
                .map(retired -> sealer.sealToText(newKey() + SEPARATOR + retired, CONTEXT));
    }

    private static String newKey() {
        return Base64.getEncoder().encodeToString(Randoms.bytes(Sealer.KEY_BYTES));
    }
}
