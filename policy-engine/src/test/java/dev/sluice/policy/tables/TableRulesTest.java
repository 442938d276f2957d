package dev.sluice.policy.tables;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.sql.SqlStructure;
import dev.sluice.core.sql.TableName;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableRulesTest {
    private static List<TablePattern> patterns(String... texts) {
        return Arrays.stream(texts).map(TablePattern::parse).toList();
    }

    private static String verdict(TableRules rules, String table) {
        return rules.refusal(List.of(requireNonNull(TableName.parse(table)))).orElse("passes");
    }

    @ParameterizedTest
    @CsvSource({
        "prod.pii.*, Prod.Pii.users, is denied",
        "PROD.PII.*, PROD.PII.\"lower\", is denied",
        "PROD.PII.*, pii.users, DATABASE.PII.USERS",
        "PROD.PII.*, users, DATABASE.SCHEMA.USERS",
        "PROD.PII.*, sales.users, passes",
        "PROD.PII.*, dev.pii.users, passes",
        "*.*.\"ORDERS\", a.b.orders, is denied",
        "orders, a.b.\"ORDERS\", is denied",
        "orders, a.b.\"orders\", passes",
        "*.*.\"a*\", a.b.\"ab\", passes",
        "prod..t, prod.public.t, is denied",
        "*.*.a*b*ba, x.y.abba, is denied",
        "*.*.ab*ba, x.y.aba, passes",
        "*_RAW.*.*, x_raw.y.z, is denied"
    })
    void deniesWhatCouldMatch(String pattern, String table, String expected) {
        assertThat(verdict(new TableRules(List.of(), patterns(pattern)), table)).contains(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "PROD.SALES.*, prod.sales.orders, passes",
        "PROD.SALES.*, sales.orders, DATABASE.SALES.ORDERS",
        "PROD.SALES.*, prod.hr.pay, not among those allowed",
        "*.SALES.*, sales.orders, passes",
        "*.SALES.*, orders, DATABASE.SCHEMA.ORDERS",
        "P*.*.ORDERS, s.orders, DATABASE.S.ORDERS",
        "*.*.ORDERS, orders, passes"
    })
    void allowsOnlyWhatMustMatch(String pattern, String table, String expected) {
        assertThat(verdict(new TableRules(patterns(pattern), List.of()), table)).contains(expected);
    }

    @Test
    void aDenialWinsAmongThousandsOfPatterns() {
        String[] many =
                IntStream.range(0, 5000).mapToObj(i -> "DB.S.T" + i + "_*").toArray(String[]::new);
        TableRules rules = new TableRules(patterns(many), patterns("DB.S.*_PII"));
        assertThat(verdict(rules, "db.s.t4999_a")).isEqualTo("passes");
        assertThat(verdict(rules, "db.s.t4999_pii")).contains("deny_tables");
        assertThat(verdict(rules, "db.s.t5000_a")).contains("allow_tables");
    }

    @Test
    void whatCannotBeAnalysedIsRefusedOnlyWhereThereAreRules() {
        SqlStructure opaque = new SqlStructure(Set.of(), "Name the table.", false, false, false, false);
        assertThat(new TableRules(List.of(), patterns("a.b.c")).refusal(opaque)).contains("Name the table.");
        assertThat(new TableRules(List.of(), List.of()).refusal(opaque)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a.b.c.d", "a.b.", "a b", "a.b.\"c", "a.b.c%", "PROD.*"})
    void aBadOrAmbiguousPatternIsRefusedWithAnExample(String text) {
        assertThatThrownBy(() -> TablePattern.parse(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(".*");
    }
}
