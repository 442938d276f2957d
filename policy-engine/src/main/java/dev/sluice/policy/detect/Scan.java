package dev.sluice.policy.detect;

import dev.sluice.core.json.RawJson;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One JSON value, searched by any number of detectors and then masked once. For one thread. */
public final class Scan {
    private final RawJson json;
    private final FlatText text;
    private final List<Blob> blobs;
    private final List<Finding> hidden = new ArrayList<>();

    private Scan(RawJson json, boolean isMessage) {
        this.json = json;
        this.text = new FlatText(json);
        this.blobs = isMessage ? Envelope.open(text) : List.of();
    }

    /** For a value that is data throughout, such as a call's arguments. */
    public static Scan ofData(RawJson json) {
        return new Scan(json, false);
    }

    /** For an MCP result, error or notification, whose protocol fields are left as they are. */
    public static Scan ofMessage(RawJson json) {
        return new Scan(json, true);
    }

    /** How many values of each kind there are. */
    public Map<String, Integer> count(Detectors detectors) {
        return search(detectors, false);
    }

    /** Counts them too, and leaves them out of {@link #masked()}. */
    public Map<String, Integer> hide(Detectors detectors) {
        return search(detectors, true);
    }

    private Map<String, Integer> search(Detectors detectors, boolean hide) {
        List<Finding> found = new ArrayList<>();
        detectors.find(text, found);
        Map<String, Integer> counts = new HashMap<>();
        found.forEach(finding -> counts.merge(finding.kind(), 1, Integer::sum));
        blobs.forEach(
                blob -> blob.scan().search(detectors, hide).forEach((kind, n) -> counts.merge(kind, n, Integer::sum)));
        if (hide) {
            hidden.addAll(found);
        }
        return new TreeMap<>(counts);
    }

    /** The value with what was hidden replaced, and every other byte as it was. */
    public RawJson masked() {
        Deque<Blob> changed = blobs.stream()
                .filter(blob -> !blob.scan().hidden.isEmpty())
                .sorted(Comparator.comparingInt(Blob::start))
                .collect(Collectors.toCollection(ArrayDeque::new));
        if (hidden.isEmpty() && changed.isEmpty()) {
            return json;
        }
        hidden.sort((a, b) -> a.start() != b.start() ? a.start() - b.start() : b.end() - a.end());
        Splice splice = new Splice(text);
        for (int i = 0; i < hidden.size(); ) {
            Finding first = hidden.get(i);
            int end = first.end();
            while (++i < hidden.size() && hidden.get(i).start() < end) {
                end = Math.max(end, hidden.get(i).end());
            }
            replaceBlobs(changed, first.start(), splice);
            // Masking a bare number takes all of it, and so any later finding in it.
            if (end > splice.position()) {
                splice.mask(first.kind(), Math.max(first.start(), splice.position()), end, first.isBare());
            }
        }
        replaceBlobs(changed, text.length, splice);
        return splice.finish();
    }

    private static void replaceBlobs(Deque<Blob> blobs, int before, Splice splice) {
        while (!blobs.isEmpty() && blobs.element().start() < before) {
            Blob blob = blobs.remove();
            if (blob.start() >= splice.position()) {
                splice.replace(blob.start(), blob.end(), blob.masked());
            }
        }
    }
}
