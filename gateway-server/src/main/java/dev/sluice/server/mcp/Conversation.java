package dev.sluice.server.mcp;

import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Ability;
import dev.sluice.core.mcp.LogLevel;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.Rpc;
import dev.sluice.core.upstream.Audience;
import dev.sluice.core.upstream.Execution;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A call whose upstream may speak to the client before it gives its result. How the client is asked depends on its era. */
abstract class Conversation implements Audience {
    private final Set<Ability> abilities;
    private final Execution execution;
    private volatile Channel channel;
    private volatile Post latest;

    /** The request on whose reply the client is listening, and what it asked to hear there. */
    private record Channel(
            Post post, RawJson progressToken, @Nullable LogLevel logLevel) {
        Channel(Post post, Message request, Peer peer) {
            this(post, request.meta(Mcp.PROGRESS_TOKEN), peer.logLevel(post.visit(), request));
        }
    }

    Conversation(Post post, Message request, Peer peer) {
        this.abilities = peer.abilitiesAt(post.visit());
        this.channel = new Channel(post, request, peer);
        this.latest = post;
        this.execution = new Execution(channel.progressToken().isNull() ? null : this::report);
    }

    /** What the client is told of the call, which may be that it needs input. */
    abstract CompletableFuture<JsonText> reply(CompletableFuture<JsonText> result);

    final Execution execution() {
        return execution;
    }

    /** The client's last request about this call, whose token is the one to check. */
    final Post latest() {
        return latest;
    }

    final Post post() {
        return channel.post();
    }

    final void heardFrom(Post post) {
        latest = post;
    }

    final void moveTo(Post post, Message request, Peer peer) {
        channel = new Channel(post, request, peer);
        latest = post;
    }

    @Override
    public final Set<Ability> abilities() {
        return abilities;
    }

    @Override
    public final @Nullable LogLevel logLevel() {
        return channel.logLevel();
    }

    @Override
    public final void log(RawJson params) {
        Channel now = channel;
        if (now.logLevel() != null && now.logLevel().admits(params)) {
            now.post().reply().notify(Rpc.notification(Mcp.LOG_MESSAGE, params));
        }
    }

    private void report(RawJson progress) {
        Channel now = channel;
        if (!now.progressToken().isNull()) {
            now.post().reply().report(progress, now.progressToken());
        }
    }
}
