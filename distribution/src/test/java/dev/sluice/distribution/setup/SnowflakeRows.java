package dev.sluice.distribution.setup;

import dev.sluice.distribution.admin.RouteRows;
import java.util.List;

public final class SnowflakeRows implements RouteRows {
    @Override
    public List<Row> rows() {
        return List.of(
                new Row(
                        "POST /servers/{name}/doctor",
                        "200 200 403 403 404",
                        world -> Attempt.at("/servers/" + world.connected() + "/doctor")),
                new Row(
                        "GET /servers/{name}/tool-types",
                        "409 409 403 403 404",
                        world -> Attempt.at("/servers/filed/tool-types")),
                new Row("GET /budget-actuals", "200 403 403 403 403", world -> Attempt.at("/budget-actuals")));
    }
}
