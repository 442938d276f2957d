package dev.sluice.server.cli;

import dev.sluice.admin.tools.DefinitionDiff;
import dev.sluice.admin.tools.ToolFlag;
import dev.sluice.core.catalog.Definition;
import dev.sluice.core.catalog.Hints;
import dev.sluice.core.catalog.Tool;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.ToolSetting;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** A server's {@code tools} section, with the settings that it has now. What the upstream says appears only in comments. */
final class ToolsYaml {
    private static final int MAX_SUMMARY = 100;

    private ToolsYaml() {}

    static void write(Server server, List<Tool> tools, PrintWriter out) {
        Map<String, Definition> listed = new LinkedHashMap<>();
        tools.forEach(tool -> listed.put(tool.setting().name(), tool.definition()));
        Map<String, List<ToolFlag>> flags =
                ToolFlag.of(server, listed).stream().collect(Collectors.groupingBy(ToolFlag::tool));

        out.printf(
                "# Paste under servers.%s, and set 'enabled: true' on the tools that agents may have.%n",
                server.name());
        out.println("    tools:");
        for (Tool tool : tools) {
            Hints hints = tool.hints();
            comment(
                    out,
                    (hints.readOnly() ? "Read-only. " : hints.destructive() ? "Destructive. " : "Writes. ")
                            + Excerpt.of(tool.definition().description(), MAX_SUMMARY));
            entry(
                    out,
                    tool.setting(),
                    flags,
                    DefinitionDiff.of(tool.definition().stored()));
        }
        server.tools().named().stream()
                .filter(setting -> !listed.containsKey(setting.name()))
                .forEach(setting -> entry(out, setting, flags, List.of()));
    }

    private static void entry(
            PrintWriter out, ToolSetting setting, Map<String, List<ToolFlag>> flags, List<String> diff) {
        flags.getOrDefault(setting.name(), List.of()).forEach(flag -> comment(out, "WARNING: " + flag.message()));
        diff.forEach(line -> comment(out, "  " + line));
        StringJoiner fields = new StringJoiner(", ", "{", "}").add("enabled: " + setting.enabled());
        if (!setting.exposedName().equals(setting.name())) {
            fields.add("alias: " + Yaml.scalar(setting.exposedName()));
        }
        Optional.ofNullable(setting.readOnly()).ifPresent(value -> fields.add("read_only: " + value));
        Optional.ofNullable(setting.destructive()).ifPresent(value -> fields.add("destructive: " + value));
        Optional.ofNullable(setting.users()).ifPresent(users -> fields.add("users: " + Yaml.list(users.written())));
        Optional.ofNullable(setting.description()).ifPresent(text -> fields.add("description: " + Yaml.scalar(text)));
        out.printf("      %s: %s%n", Yaml.key(setting.name()), fields);
    }

    private static void comment(PrintWriter out, String text) {
        out.println("      " + Yaml.comment(text));
    }
}
