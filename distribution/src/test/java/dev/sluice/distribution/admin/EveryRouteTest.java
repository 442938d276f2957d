package dev.sluice.distribution.admin;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.commons.support.ReflectionSupport;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Tries every route of the API as every role, and holds the replies to the OpenAPI document. */
class EveryRouteTest {
    private static World world;
    private static JsonNode document;
    private static List<RouteRows.Row> rows;

    @BeforeAll
    static void start(@TempDir Path directory) {
        world = new World(directory);
        document = new ApiClient(world.gateway, null)
                .get("/openapi.json")
                .expect(200)
                .json();
        rows = ReflectionSupport.findAllClassesInPackage(
                        "dev.sluice.distribution",
                        type -> !type.isInterface() && RouteRows.class.isAssignableFrom(type),
                        name -> true)
                .stream()
                .flatMap(type -> ((RouteRows) ReflectionSupport.newInstance(type)).rows().stream())
                .toList();
    }

    @AfterAll
    static void stop() {
        world.close();
    }

    static List<RouteRows.Row> rows() {
        return rows;
    }

    @Test
    void everyRouteHasARowAndEveryRowARoute() {
        Set<String> described = new TreeSet<>();
        document.get("paths")
                .forEachEntry((path, operations) -> operations
                        .propertyNames()
                        .forEach(method -> described.add(
                                method.toUpperCase(Locale.ROOT) + " " + path.substring("/api/v1".length()))));
        described.remove("GET /openapi.json");

        assertThat(rows.stream().map(RouteRows.Row::route).distinct()).containsExactlyInAnyOrderElementsOf(described);
    }

    @Test
    void theDocumentNamesEachOperationOnceAndDefinesWhatItRefersTo() {
        assertThat(document.findValuesAsString("operationId")).doesNotHaveDuplicates();
        assertThat(document.findValuesAsString("$ref"))
                .isNotEmpty()
                .allMatch(reference -> document.at(reference.substring(1)).isObject());
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("rows")
    void eachRoleGetsWhatItsRowSays(RouteRows.Row row) {
        List<String> statuses = new ArrayList<>();
        for (World.Role role : World.Role.values()) {
            statuses.add(Integer.toString(
                    send(world.as(role), row, row.attempt().apply(world)).status()));
        }
        assertThat(String.join(" ", statuses)).as(row.route()).isEqualTo(row.statuses());

        RouteRows.Attempt attempt = row.attempt().apply(world);
        send(new ApiClient(world.gateway, null), row, attempt).expect(401);
        send(new ApiClient(world.gateway, world.gateway.token(World.Role.ADMIN.email())), row, attempt)
                .expect(403);
    }

    private static ApiClient.Reply send(ApiClient client, RouteRows.Row row, RouteRows.Attempt attempt) {
        String[] route = row.route().split(" ", 2);
        ApiClient.Reply reply = client.send(route[0], attempt.path(), attempt.body(), attempt.version());
        JsonNode described = document.path("paths")
                .path("/api/v1" + route[1])
                .path(route[0].toLowerCase(Locale.ROOT))
                .path("responses")
                .path(reply.status() < 400 ? Integer.toString(reply.status()) : "default");
        assertThat(described.isObject())
                .as("%s describes %d", row, reply.status())
                .isTrue();
        if (reply.status() != 204) {
            ObjectNode schema = (ObjectNode) described
                    .get("content")
                    .get(reply.header("Content-Type"))
                    .get("schema")
                    .deepCopy();
            schema.putObject("$defs").setAll((ObjectNode) document.at("/components/schemas"));
            assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                            .getSchema(schema.toString().replace("#/components/schemas/", "#/$defs/"))
                            .validate(reply.body(), InputFormat.JSON))
                    .as("%s gave %s", row, reply.body())
                    .isEmpty();
        }
        return reply;
    }
}
