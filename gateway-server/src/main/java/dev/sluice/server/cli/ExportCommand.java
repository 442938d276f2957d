package dev.sluice.server.cli;

import dev.sluice.server.wiring.Installation;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "export",
        description = "Print what was made through the API, as YAML for the file. Secrets stay in the store.")
final class ExportCommand implements Runnable {
    @Mixin
    private Context context;

    @Override
    public void run() {
        try (Installation installation = context.open()) {
            ObjectNode entries = installation.running().current().sources().export();
            if (entries.isEmpty()) {
                context.err().println("Nothing has been made through the API.");
            }
            print(entries, "");
        }
    }

    private void print(JsonNode mapping, String indent) {
        mapping.forEachEntry((key, value) -> {
            if (value.isObject() && !value.isEmpty()) {
                context.out().println(indent + Yaml.key(key) + ":");
                print(value, indent + "  ");
            } else {
                context.out().println(indent + Yaml.key(key) + ": " + inline(value));
            }
        });
    }

    private static String inline(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(ExportCommand::inline).collect(Collectors.joining(", ", "[", "]"));
        }
        if (value.isObject()) {
            return value.propertyStream()
                    .map(entry -> Yaml.key(entry.getKey()) + ": " + inline(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        return value.isString() ? Yaml.scalar(value.stringValue()) : value.toString();
    }
}
