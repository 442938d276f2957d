package dev.sluice.server.notify;

import static com.github.tomakehurst.wiremock.client.WireMock.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import dev.sluice.core.config.Secret;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.json.Json;
import dev.sluice.core.notice.Notice;
import dev.sluice.core.problem.Visible;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class PayloadsTest extends HookFixture {
    private static final String SQL = "select * from t_1 where a < 2 and b = '```*x*&amp;[y](z)'\n-- é";

    @Test
    void slackGetsLiteralRichTextAndOneLink() {
        JsonNode body =
                body(deliver("slack", "'type':'slack'", request("r", SQL + "<!channel> <https://x.example|y>")));

        assertThat(body.path("text").asString()).isEqualTo("Ana asks to run run_sql");
        assertThat(body.findValuesAsString("type"))
                .containsOnly("rich_text", "rich_text_section", "rich_text_preformatted", "text", "link");
        JsonNode parts = body.at("/blocks/0/elements");
        assertThat(String.join("", parts.get(0).findValuesAsString("text")))
                .isEqualTo("Ana asks to run run_sql\nTool: run_sql\nPolicy: raw-sql\n" + Message.BEFORE_QUOTE);
        assertThat(parts.at("/1/elements/0/text").asString())
                .isEqualTo(SQL + "[U+003C]!channel> [U+003C]https://x.example|y>");
        assertThat(body.findValuesAsString("url")).containsExactly(LINK.toString());
    }

    @Test
    void teamsGetsACardOfTextRunsWithoutMentionsOrFunctions() {
        JsonNode body = body(deliver("teams", "'type':'teams'", request("r", SQL + "<at>Pat</at>{{DATE(x)}}")));

        assertThat(body.at("/attachments/0/contentType").asString())
                .isEqualTo("application/vnd.microsoft.card.adaptive");
        assertThat(body.findValuesAsString("type"))
                .containsOnly("message", "AdaptiveCard", "RichTextBlock", "TextRun", "Action.OpenUrl");
        assertThat(body.findValuesAsString("text"))
                .contains(" raw-sql", SQL + "[U+003C]at>Pat[U+003C]/at>[U+007B]{DATE(x)}}");
        assertThat(body.findValuesAsString("url")).containsExactly(LINK.toString());
    }

    @Test
    void pagerDutyOpensAnIncidentAndResolvesTheSameOne() {
        JsonNode trigger = body(deliver("pager", "'type':'pagerduty','routing_key':'R0UT1NG'", request("r", SQL)));
        notifier.post(notice(Notice.Kind.APPROVAL_CLOSED, "r", ""), List.of("pager"));
        awaitEmpty("pager");

        assertThat(trigger.path("event_action").asString()).isEqualTo("trigger");
        assertThat(trigger.path("payload").propertyNames()).contains("summary", "source", "severity");
        assertThat(trigger.at("/payload/custom_details/Quote").asString()).isEqualTo(SQL);
        assertThat(trigger.at("/links/0/href").asString()).isEqualTo(LINK.toString());
        assertThat(body(received("pager").get(1)))
                .isEqualTo(Json.object()
                        .put("routing_key", "R0UT1NG")
                        .put("event_action", "resolve")
                        .put("dedup_key", trigger.path("dedup_key").asString()));
    }

    @Test
    void aWebhookIsSignedOverItsIdTimeAndBody() {
        LoggedRequest request = deliver("hook", "'type':'webhook','secret':'a key'", request("r", SQL + RIGHT_TO_LEFT));

        String signed = String.join(
                ".",
                request.getHeader("webhook-id"),
                request.getHeader("webhook-timestamp"),
                new String(request.getBody(), UTF_8));
        assertThat(request.getHeader("webhook-signature")).isEqualTo(WebhookChannel.sign(new Secret("a key"), signed));
        assertThat(body(request).path("type").asString()).isEqualTo("approval.requested");
        assertThat(body(request).at("/data/quote").asString()).isEqualTo(SQL + "[U+202E]");
    }

    @Test
    void theSignatureIsTheOneThatOpensslComputes() {
        assertThat(List.of("a key", "whsec_YSBrZXk="))
                .map(secret -> WebhookChannel.sign(new Secret(secret), "msg_1.1700000000.{}"))
                .containsOnly("v1,v3ypg11eelESm6o+fFmQk4pyhc6SVREGYrXfB8olteg=");
    }

    @ParameterizedTest
    @CsvSource({"teams,語,28000", "teams,😀,28000", "teams,<at ,28000", "slack,<!a,12000", "slack,\",20000"})
    void theLargestNoticeFitsTheServiceAndSaysThatItWasCut(String type, String piece, int maxBytes) {
        String huge = piece.repeat(100_000);
        List<Notice.Fact> facts = IntStream.range(0, 12)
                .mapToObj(i -> new Notice.Fact(i + huge, huge))
                .toList();
        LoggedRequest request = deliver(
                type + Randoms.id(),
                "'type':'" + type + "'",
                new Notice(Notice.Kind.BUDGET, "b", huge, facts, huge, LINK));

        assertThat(request.getBody().length).isLessThan(maxBytes);
        assertThat(request.getBodyAsString()).contains("more characters not shown]", "3 more facts not shown");
    }

    @ParameterizedTest
    @ValueSource(ints = {'a', 0x1F600, 0x200B})
    void aCutStaysWithinItsRoomAndCountsWhatIsMissing(int character) {
        String one = Visible.of(Character.toString(character));
        for (int length = 0; length < 130; length++) {
            String shown =
                    Clip.of(Character.toString(character).repeat(length), 100).show(100, Clip.NO_SYNTAX);
            if (length * one.length() <= 100) {
                assertThat(shown).isEqualTo(one.repeat(length));
            } else {
                int kept = shown.indexOf('…') / one.length();
                assertThat(shown)
                        .hasSizeLessThanOrEqualTo(100)
                        .isEqualTo(one.repeat(kept) + "… [cut: " + (length - kept) + " more characters not shown]");
            }
        }
    }

    private LoggedRequest deliver(String channel, String keys, Notice notice) {
        configure(channel, keys, ok());
        notifier.start();
        notifier.post(notice, List.of(channel));
        awaitEmpty(channel);
        assertThat(received(channel)).hasSize(1);
        return received(channel).get(0);
    }
}
