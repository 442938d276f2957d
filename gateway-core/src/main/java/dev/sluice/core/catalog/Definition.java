package dev.sluice.core.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.json.Json;
import dev.sluice.core.json.JsonReader;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.MirroredHeaders;
import dev.sluice.core.registry.ToolSetting;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What is known of one upstream tool. A description steers the model, so clients keep getting the one that was recorded
 * when the tool was switched on, until a manager accepts a change. Only a change towards caution counts at once.
 */
public final class Definition {
    private final StoredDefinition stored;
    private final JsonNode latest;
    private final JsonNode served;
    private final RawJson servedJson;
    private final Hints hints;
    private final List<MirroredHeaders.Parameter> mirrored;
    private final List<MirroredHeaders.Parameter> mirroredUpstream;

    private volatile @Nullable Entry lastEntry;

    private record Entry(ToolSetting setting, RawJson json) {}

    Definition(StoredDefinition stored) {
        String servedText = requireNonNullElse(stored.recorded(), stored.latest());
        this.stored = stored;
        this.latest = Json.MAPPER.readTree(stored.latest());
        this.served = servedText.equals(stored.latest()) ? latest : Json.MAPPER.readTree(servedText);
        this.servedJson = JsonReader.LENIENT.read(servedText.getBytes(UTF_8), 2);
        this.hints = Hints.of(served.path("annotations")).orStricter(Hints.of(latest.path("annotations")));
        this.mirrored = MirroredHeaders.Parameter.in(served.path("inputSchema"));
        this.mirroredUpstream = MirroredHeaders.Parameter.in(latest.path("inputSchema"));
    }

    /** For a tool that no upstream has listed yet. */
    public static Definition unseen(String name) {
        return new Definition(new StoredDefinition(name, "{}", null));
    }

    public StoredDefinition stored() {
        return stored;
    }

    public String name() {
        return stored.tool();
    }

    public String description() {
        return served.path("description").asString("");
    }

    /** The fields in which the upstream's definition now differs from the recorded one. */
    public List<String> changedFields() {
        return Stream.concat(served.propertyNames().stream(), latest.propertyNames().stream())
                .distinct()
                .filter(field -> !served.path(field).equals(latest.path(field)))
                .toList();
    }

    public List<MirroredHeaders.Parameter> mirrored() {
        return mirrored;
    }

    /** The upstream goes by its latest definition, whichever one clients are served. */
    public List<MirroredHeaders.Parameter> mirroredUpstream() {
        return mirroredUpstream;
    }

    /** Every client lists the same tools over and over, so the entry is written once for as long as its setting stands. */
    RawJson entryUnder(ToolSetting setting, Supplier<JsonText> writer) {
        Entry entry = lastEntry;
        if (entry == null || !entry.setting.equals(setting)) {
            entry = new Entry(setting, JsonReader.LENIENT.read(writer.get().toBytes(), 2));
            lastEntry = entry;
        }
        return entry.json;
    }

    /**
     * What to store of a listing, or null if it says nothing new. Lists differ by user, so caution that one of them
     * brought stays in until a manager has accepted it.
     */
    @Nullable
    String changedTo(JsonNode listed) {
        Hints heard = Hints.of(listed.path("annotations"));
        Hints ifStored = isRecorded() ? servedHints().orStricter(heard) : heard;
        JsonNode next = ifStored.equals(ifStored.orStricter(hints)) ? listed : with(listed, heard.orStricter(hints));
        if (latest.equals(next)) {
            return null;
        }
        // Storing respells some values, such as 1e0.
        String text = next.toString();
        return latest.equals(Json.MAPPER.readTree(text.getBytes(UTF_8))) ? null : text;
    }

    /** The same, taking nothing from the listing but its caution. */
    @Nullable
    String cautionedBy(JsonNode listed) {
        Hints stricter = hints.orStricter(Hints.of(listed.path("annotations")));
        return stricter.equals(hints) ? null : with(latest, stricter).toString();
    }

    private static JsonNode with(JsonNode tool, Hints hints) {
        JsonText annotations = hints.writeOver(RawJson.of(tool).get("annotations"));
        return tool.deepCopy()
                .asObject()
                .set("annotations", RawJson.of(annotations).tree());
    }

    boolean isRecorded() {
        return stored.recorded() != null;
    }

    JsonNode latest() {
        return latest;
    }

    RawJson served() {
        return servedJson;
    }

    Hints hints() {
        return hints;
    }

    Hints servedHints() {
        return Hints.of(served.path("annotations"));
    }
}
