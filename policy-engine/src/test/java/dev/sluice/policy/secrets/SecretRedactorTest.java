package dev.sluice.policy.secrets;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretRedactorTest {
    private static final String SECRET = "Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7";
    private static final String KEY_START = "-----BEGIN PRIVATE KEY-----";

    private static final List<String> CARRIERS = List.of(
            "sluice_pat_%s",
            "ver:1-hint:%s",
            "eyJhbGciOiJSUzI1NiJ9.%s.c2ln",
            "Bearer %s",
            "Authorization: Basic %s",
            "ghp_%s",
            "xoxb-%s",
            "sk-%s",
            "PASSWORD = '%s'",
            "password = /* new */ '%s'",
            "execute immediate 'alter user x set password=''%s'''",
            "execute immediate 'alter user x set password=\\'%s\\''",
            "password='it''s %s'",
            "CREDENTIALS=(AWS_KEY_ID='id' AWS_SECRET_KEY='%s')",
            "SECRET_STRING = $$%s$$",
            "{\"apiKey\": \"%s\"}",
            "https://example.com/?a=1&access_token=%s&b=2",
            "postgres://ana:%s@db/x",
            "postgres://ana:p@%s@db/x",
            KEY_START + "\r\n%1$s\r\n%1$s\r\nZq7=\r\n-----END PRIVATE KEY-----",
            KEY_START + "\\n%1$s\\n%1$s",
            KEY_START + " %1$s %1$s");

    private static final List<String> ORDINARY = List.of(
            "select token_count, secret_santa from prod.sales.orders",
            "where a.token=b.token",
            "on a.token = b.token",
            "payload:token::string",
            "where max_tokens=100",
            "where region = 'ASIA' and plan = 'Basic subscription_revenue'",
            "-- the password is not here\n",
            "task-management-system-of-record",
            "'https://example.com:8443/a@b'",
            "at >= '2027-01-01 09:00:00'",
            "é😀\"\\",
            "flatten(input => x)");

    @Property(seed = "1", tries = 500)
    void aPlantedSecretIsGoneAndItsSurroundingsStay(
            @ForAll("sql") String before, @ForAll("carriers") String carrier, @ForAll("sql") String after) {
        String text = before + " ; " + carrier.formatted(SECRET) + " ; " + after;

        String redacted = redact("{\"a\":[%s,{%s:1}]}".formatted(RawJson.of(text), RawJson.of(text)));

        assertThat(redacted).doesNotContain("Zq7");
        assertThat(Json.MAPPER.readTree(redacted).at("/a/0").stringValue())
                .startsWith(before)
                .contains("[redacted]")
                .endsWith(after);
    }

    @Property(seed = "2", tries = 300)
    void ordinarySqlIsKeptByteForByte(@ForAll("sql") String sql) {
        String arguments = "{ \"sql\" : %s, \"n\": 1.50 }".formatted(RawJson.of(sql));

        assertThat(redact(arguments)).isEqualTo(arguments);
    }

    @Property(seed = "3", tries = 500)
    void whateverTheTextTheResultIsJsonAndNumbersKeepTheirDigits(@ForAll("scraps") String escaped) {
        String redacted = redact("{\"X-Api-Key\":{\"a\":[1]},\"text\":\"%s\",\"n\":1.10E+400}".formatted(escaped));

        assertThat(Json.MAPPER.readTree(redacted).propertyNames()).containsExactly("X-Api-Key", "text", "n");
        assertThat(redacted).startsWith("{\"X-Api-Key\":\"[redacted]\",").endsWith("\"n\":1.10E+400}");
    }

    @Test
    void halfASurrogatePairDoesNotSwallowItsNeighbour() {
        assertThat(Json.MAPPER
                        .readTree(redact("{\"pwd\":1,\"a\":\"\\ud83d;x\"}"))
                        .get("a")
                        .stringValue())
                .isEqualTo("\ud83d;x");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/* " + KEY_START + " */ drop table t",
                "-- " + KEY_START + "\ndrop table t",
                "-- password='\ndrop table t"
            })
    void theStartOfASecretDoesNotHideAStatementFromTheLog(String sql) {
        assertThat(redact(RawJson.of(sql).toString())).contains("drop table t");
    }

    /** Work that grew with the square of these would take hours, and recursion would overflow the stack. */
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "|eyJ",
                "|`eyJaaaaaaaa.`",
                "|=",
                "|token:",
                "|token=a.",
                "token=|a.",
                "x://a:|b@",
                "|://a:",
                "x://a:|b",
                "x://a:|@",
                "password='|''",
                "password=\"|\\a",
                "|pwd=$$",
                "|" + KEY_START,
                KEY_START + "|` `",
                KEY_START + "|`aaaaaaaaaaaaaaaa `",
                "|`Bearer `"
            })
    void aMegabyteOfNearMissesIsReadOnce(String start, String repeated) {
        String text = requireNonNullElse(start, "") + repeated.repeat((1 << 20) / repeated.length());

        assertThat(Json.MAPPER.readTree(redact(RawJson.of(text).toString())).isString())
                .isTrue();
    }

    @Provide
    Arbitrary<String> carriers() {
        return Arbitraries.of(CARRIERS);
    }

    @Provide
    Arbitrary<String> sql() {
        return Arbitraries.of(ORDINARY).list().ofMaxSize(5).map(parts -> String.join(" ", parts));
    }

    @Provide
    Arbitrary<String> scraps() {
        return Arbitraries.of(
                        "token", "=", ":", "'", "\\\"", "\\\\", "$$", "\\n", "\\u0000", "\\ud83d", "\\ude00", "😀",
                        "://", "@", " ", KEY_START)
                .list()
                .ofMaxSize(12)
                .map(parts -> String.join("", parts));
    }

    private static String redact(String json) {
        return new SecretRedactor().redact(RawJson.trusted(json));
    }
}
