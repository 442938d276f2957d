package dev.sluice.core.catalog;

import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.registry.ToolSetting;
import java.util.LinkedHashMap;
import java.util.Map;

/** A tool as clients know it: its definition under the configuration's overrides. */
public record Tool(ToolSetting setting, Definition definition) {

    public Hints hints() {
        return definition.hints().overriddenBy(setting);
    }

    /** Clients then refuse any successful result that does not conform to it. */
    public boolean hasOutputSchema() {
        return !definition.served().get("outputSchema").isNull();
    }

    /** Its entry in {@code tools/list}. Fields that Sluice has no opinion on are passed as they are. */
    public RawJson toJson() {
        return definition.entryUnder(setting, this::write);
    }

    private JsonText write() {
        RawJson served = definition.served();
        Map<String, JsonText> fields = new LinkedHashMap<>(served.members());
        fields.put("name", RawJson.of(setting.exposedName()));
        if (setting.description() != null) {
            fields.put("description", RawJson.of(setting.description()));
        }
        if (setting.readOnly() != null || setting.destructive() != null || !hints().equals(definition.servedHints())) {
            fields.put("annotations", hints().writeOver(served.get("annotations")));
        }
        // Clients reject the whole list over one tool whose schema does not say that it takes an object.
        if (!served.get("inputSchema").get("type").isPresent()) {
            fields.put(
                    "inputSchema",
                    ObjectText.copyOf(served.get("inputSchema"), key -> false).put("type", "object"));
        }
        // A task's result would come back outside the call path, so none is offered.
        fields.remove("execution");
        ObjectText json = new ObjectText();
        fields.forEach(json::put);
        return json;
    }
}
