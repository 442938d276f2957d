package dev.sluice.server.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.sluice.server.net.ByteBudget;
import dev.sluice.server.net.MessageBuffer;
import dev.sluice.server.net.MessageBuffer.Status;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventStreamTest {
    private static final int LIMIT = 5_000;

    private final ByteBudget budget = new ByteBudget(1 << 20);

    @AfterEach
    void theBudgetIsBack() {
        assertThat(budget.used()).isZero();
    }

    static Stream<Arguments> streams() {
        return Stream.of(
                arguments("data: a\n\ndata: b\n\n", List.of("a", "b")),
                arguments("data: a\r\rdata: b\r\ndata: c\r\n\r\ndata: d\n\r", List.of("a", "b\nc", "d")),
                arguments("\ufeffdata: é€\n\n\ufeffdata: no\n\n", List.of("é€")),
                arguments("\ufeff\ufeffdata: no\n\n", List.of()),
                arguments("data:a\ndata:  b: c\ndata\ndata:d\n\n", List.of("a\n b: c\n\nd")),
                arguments(": data: no\nid: 1\nretry: 500\ndata:\n\ndata: a\n:\n\n", List.of("a")),
                arguments("event: ping\ndata: no\n\ndata: a\n\ndata: no\nevent:messages\n\n", List.of("a")),
                arguments("event: ping\nevent: message\ndata: a\n\nevent:\ndata: b\n\n", List.of("a", "b")),
                arguments("Data: no\ndata : no\n data: no\ndatadatadata: no\n\n", List.of()),
                arguments("data: a\n\ndata: b\n", List.of("a", "b")),
                arguments("data: a", List.of("a")));
    }

    @ParameterizedTest
    @MethodSource("streams")
    void followsTheStandardWhereverTheBytesAreSplit(String stream, List<String> messages) {
        assertEverySplit(stream, messages);
    }

    @Test
    void randomStreamsParseAsWholeLinesDo() {
        List<String> parts = List.of(
                "data", "data:", "data: ", "event:", "message", ":", " ", "x", "é", "id: 1", "\n", "\n", "\r", "\r\n",
                "\n\n");
        Random random = new Random(1);
        for (int round = 0; round < 400; round++) {
            String stream =
                    random.ints(30, 0, parts.size()).mapToObj(parts::get).collect(Collectors.joining());
            assertEverySplit(stream, byLines(stream));
        }
    }

    @Test
    void theLimitIsOnEachMessageAndNotOnTheStream() {
        String full = "x".repeat(LIMIT);

        assertThat(parse((": ping\n\n".repeat(LIMIT) + "id: 1\ndata: " + full + "\n\n").repeat(2), 100, 1000))
                .containsExactly(full, full);
    }

    @ParameterizedTest
    @ValueSource(strings = {"data: x", "data\n", ": comment", ":\n", "x", "event: x", "id: 1\r"})
    void anEventThatNeverEndsIsTooLarge(String part) {
        EventStream events = new EventStream(budget, LIMIT, MessageBuffer::discard);

        assertThat(events.feed(Unpooled.wrappedBuffer(part.repeat(2 * LIMIT).getBytes(UTF_8))))
                .isEqualTo(Status.TOO_LARGE);
        events.discard();
    }

    private void assertEverySplit(String stream, List<String> messages) {
        int length = stream.getBytes(UTF_8).length;
        assertThat(parse(stream, 1, 1)).as(stream).isEqualTo(messages);
        for (int split = 0; split <= length; split++) {
            assertThat(parse(stream, split, length))
                    .as("%s split at %d", stream, split)
                    .isEqualTo(messages);
        }
    }

    private List<String> parse(String stream, int firstPiece, int laterPieces) {
        List<String> messages = new ArrayList<>();
        EventStream events = new EventStream(budget, LIMIT, message -> {
            messages.add(new String(message.bytes(), UTF_8));
            message.discard();
        });
        ByteBuf bytes = Unpooled.wrappedBuffer(stream.getBytes(UTF_8));
        for (int piece = firstPiece; bytes.isReadable(); piece = laterPieces) {
            events.feed(bytes.readSlice(Math.min(piece, bytes.readableBytes())));
        }
        assertThat(events.end()).isEqualTo(Status.OK);
        return messages;
    }

    private static List<String> byLines(String stream) {
        List<String> messages = new ArrayList<>();
        List<String> data = new ArrayList<>();
        String type = "";
        for (String line : Stream.concat(stream.lines(), Stream.of("")).toList()) {
            String[] field = line.split(": ?", 2);
            String value = field.length == 2 ? field[1] : "";
            if (field[0].equals("data")) {
                data.add(value);
            } else if (field[0].equals("event")) {
                type = value;
            } else if (line.isEmpty()) {
                messages.add(type.isEmpty() || type.equals("message") ? String.join("\n", data) : "");
                data.clear();
                type = "";
            }
        }
        return messages.stream().filter(message -> !message.isEmpty()).toList();
    }
}
