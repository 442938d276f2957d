package dev.sluice.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler.Sharable;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** As much of Snowflake and of an identity provider as a call needs, at the least cost. */
@Sharable
final class Upstream extends SimpleChannelInboundHandler<FullHttpRequest> {
    static final String MCP_PATH = "/api/v2/databases/AI/schemas/MCP/mcp-servers/ANALYTICS";

    private static final String HANDSHAKE = """
            {"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"upstream","version":"1"}}""";
    private static final String TOOL = """
            {"name":"%s","description":"Runs one SQL statement, and returns its rows with the names of their columns.",\
            "inputSchema":{"type":"object","properties":{"sql":{"type":"string"}},"required":["sql"]}}""";
    private static final String PLAN = """
            {"GlobalStats":{"partitionsTotal":9,"partitionsAssigned":2,"bytesAssigned":1024},"Operations":[[\
            {"id":0,"operation":"Result","expressions":["O.ORDER_ID"]},\
            {"id":1,"parentOperators":[0],"operation":"TableScan","objects":["PROD.SALES.ORDERS"],\
            "expressions":["ORDER_ID"],"partitionsAssigned":2,"partitionsTotal":9,"bytesAssigned":1024}]]}""";
    private static final String EXPLAINED =
            """
            {"code":"090001","sqlState":"00000","statementHandle":"%s","data":[[%s]],\
            "resultSetMetaData":{"numRows":1,"format":"jsonv2","rowType":[{"name":"content","type":"text"}]}}""".formatted(ResultSet.queryId(0), JsonMapper.shared().writeValueAsString(PLAN));
    private static final String GRANT = """
            {"access_token":"%s","refresh_token":"%<s","token_type":"Bearer","expires_in":86400,"username":"%s"}""";

    private final Issuer issuer = new Issuer();
    private final Certificate certificate;
    private final int port;
    private final int tlsPort;
    private volatile String tools = "";
    private volatile ByteBuf result = Unpooled.EMPTY_BUFFER;
    private volatile boolean streams;

    Upstream(Certificate certificate) throws IOException {
        this.certificate = certificate;
        this.port = Loopback.listen(null, this);
        this.tlsPort = Loopback.listen(certificate.forServer(), this);
    }

    Certificate certificate() {
        return certificate;
    }

    String originFor(Row row) {
        return row.has(Row.Trait.TLS) ? "https://" + Loopback.HOST + ":" + tlsPort : origin();
    }

    String jwtFor(String email) {
        return issuer.sign(origin(), email);
    }

    String origin() {
        return Loopback.url(port, "").toString();
    }

    void answerAsIn(Row row) {
        String rest = row.result().rest();
        result = Unpooled.directBuffer(rest.length()).writeBytes(rest.getBytes(UTF_8));
        streams = row.has(Row.Trait.SSE);
        tools = IntStream.range(0, row.has(Row.Trait.MANY_TOOLS) ? 100 : 1)
                .mapToObj(i -> TOOL.formatted(i == 0 ? "run_sql" : "tool" + i))
                .collect(Collectors.joining(",", "{\"tools\":[", "]}"));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        QueryStringDecoder url = new QueryStringDecoder(request.uri());
        FullHttpResponse response = switch (url.path()) {
            case MCP_PATH -> rpc(JsonMapper.shared().readTree(ByteBufUtil.getBytes(request.content())));
            case "/api/v2/statements" -> json(EXPLAINED);
            case "/oauth/authorize" -> consent(url.parameters());
            // Each consent is another Snowflake user's, since Sluice lets no two people share a login.
            case "/oauth/token-request" ->
                json(GRANT.formatted(UUID.randomUUID().toString().repeat(8), UUID.randomUUID()));
            case "/.well-known/openid-configuration" ->
                json("{\"issuer\":\"%s\",\"jwks_uri\":\"%<s/keys\"}".formatted(origin()));
            case "/v1/traces", "/v1/metrics" -> empty(HttpResponseStatus.OK);
            case "/keys" -> json(issuer.keys());
            default -> empty(HttpResponseStatus.NOT_FOUND);
        };
        var unused = context.writeAndFlush(response);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // The load hears of it through the proxy, as a wrong reply.
        var unused = context.close();
    }

    private FullHttpResponse rpc(JsonNode request) {
        if (!request.has("id")) {
            return empty(HttpResponseStatus.ACCEPTED);
        }
        String envelope = "{\"jsonrpc\":\"2.0\",\"id\":" + request.path("id") + ",\"result\":";
        return switch (request.path("method").asString()) {
            case "initialize" -> json(envelope + HANDSHAKE + "}");
            case "tools/list" -> json(envelope + tools + "}");
            default ->
                result(
                        envelope,
                        request.path("params").path("arguments").path("sql").asString());
        };
    }

    private FullHttpResponse result(String envelope, String sql) {
        String opening = envelope + ResultSet.OPENING + ResultSet.queryId(Question.numberIn(sql));
        ByteBuf body = Unpooled.wrappedBuffer(
                text(streams ? "event: message\ndata: " + opening : opening),
                result.retainedDuplicate(),
                text(ResultSet.CLOSING + (streams ? "}\n\n" : "}")));
        FullHttpResponse response = ok(streams ? "text/event-stream" : "application/json", body);
        HttpUtil.setTransferEncodingChunked(response, streams);
        return response;
    }

    private static FullHttpResponse consent(Map<String, List<String>> query) {
        String callback = requireNonNull(query.get("redirect_uri")).get(0);
        String state = requireNonNull(query.get("state")).get(0);
        FullHttpResponse response = empty(HttpResponseStatus.FOUND);
        response.headers()
                .set(HttpHeaderNames.LOCATION, callback + "?code=granted&state=" + URLEncoder.encode(state, UTF_8));
        return response;
    }

    private static FullHttpResponse json(String body) {
        return ok("application/json", text(body));
    }

    private static FullHttpResponse empty(HttpResponseStatus status) {
        return json("").setStatus(status);
    }

    private static FullHttpResponse ok(String type, ByteBuf body) {
        FullHttpResponse response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK, body);
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, type)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, body.readableBytes());
        return response;
    }

    private static ByteBuf text(String text) {
        return Unpooled.wrappedBuffer(text.getBytes(UTF_8));
    }
}
