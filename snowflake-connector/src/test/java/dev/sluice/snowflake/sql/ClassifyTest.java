package dev.sluice.snowflake.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.sql.SqlFacts;
import dev.sluice.core.sql.SqlFacts.Kind;
import dev.sluice.core.sql.TableName;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClassifyTest {
    private static final int MEBIBYTE = 1 << 20;

    static SqlFacts classify(String sql) {
        return new SnowflakeSqlAnalyzer().classify(sql, MEBIBYTE, 100);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select 1;",
                "\uFEFF-- drop table t\r\nSELECT 1 // ; delete\r\n; -- done",
                "/* /* */ (SELECT 1) UNION (SELECT 2)",
                "SELECT 'it''s; DROP', 'a\\'; DROP', $$ '; DROP $$, \"a\"\"; DROP\", a$$b FROM t",
                "SELECT v:delete, v:a.update, v:a.nextval, t.drop, comment, start, call, merge, nextval FROM t",
                "SELECT INSERT(a, 1, 2, 'x'), REPLACE(a, 'b'), GET(v, 0), TRUNCATE(1.5), 1 AS update",
                "SELECT SYSTEM$TYPEOF(1), 'SYSTEM$WAIT(1)', \"SYSTEM$WAIT\" FROM t",
                "SELECT IDENTIFIER('abs')(1), FILTER(a, x -> x > 1), {'a': [1]} FROM IDENTIFIER($t)",
                "WITH RECURSIVE a (n) AS (SELECT 1), procedure AS ((SELECT 2)), c (SELECT 3) SELECT * FROM a",
                "WITH m AS MODEL db.s.m VERSION v1 SELECT m!predict(x) FROM t",
                "SELECT $1 FROM @db.s.\"my stage\"/a/b-c.csv (FILE_FORMAT => 'f')",
                "SELECT * FROM t MATCH_RECOGNIZE(PATTERN(^ a+ {- b -} c{1,2} $) DEFINE a AS x != 1)"
            })
    void admitsOneQuery(String sql) {
        assertThat(classify(sql)).isEqualTo(new SqlFacts(sql, Kind.QUERY, null, sql.contains("!predict")));
    }

    @Test
    void neitherMetadataNorChainsAreQueriesToExplain() {
        assertThat(List.of("SHOW GRANTS", "desc table t", "EXPLAIN USING JSON SELECT 1"))
                .allMatch(sql -> classify(sql).kind() == Kind.METADATA);
        assertThat(List.of("SHOW TABLES ->> SELECT * FROM $1", "EXPLAIN SELECT 1 ->> SELECT 2"))
                .allMatch(sql -> classify(sql).kind() == Kind.CHAINED_READS);
    }

    static Stream<String[]> writes() {
        return """
                ;| empty
                -- nothing | empty
                SELECT 1; SELECT 2 | several statements
                SELECT 1;;CALL p() | several statements
                SELECT 1->>CALL p() | chains the command CALL
                SELECT 1 ->> | empty
                SELECT (1 ->> CALL p()) | brackets
                EXPLAIN SELECT 1 ->> DROP TABLE t | chains the command DROP
                EXPLAIN USING TEXT TRUNCATE t | explains the command TRUNCATE
                WITH p AS PROCEDURE () RETURNS INT AS $$ 1 $$ CALL p() | procedure
                WITH a AS (SELECT 1) CALL p() | CALL
                WITH a (n) (SELECT 1) CALL p() | CALL
                WITH a AS (CALL p()) SELECT 1 | CALL
                WITH m AS MODEL x CALL p() | no SELECT
                WITH a AS (SELECT 1) INSERT INTO t SELECT 1 | INSERT
                SELECT * FROM (DELETE FROM t) | DELETE
                (CALL p()) | CALL
                BEGIN SELECT 1; END | BEGIN
                EXECUTE IMMEDIATE 'SELECT 1' | EXECUTE
                COPY INTO @s FROM t | COPY
                SELECT 1.INTO :x | INTO
                SELECT * FROM t FOR UPDATE | FOR UPDATE
                SELECT system$wait /**/ (9) | SYSTEM$WAIT
                SELECT a.b."SYSTEM$WAIT"(9) | SYSTEM$WAIT
                SELECT {'a':SYSTEM$WAIT(9)} | SYSTEM$WAIT
                SELECT IDENTIFIER($$a."SYSTEM$WAIT"$$)(9) | SYSTEM$WAIT
                SELECT IDENTIFIER('\\x53YSTEM$WAIT')(9) | hidden
                SELECT IDENTIFIER('abs')(IDENTIFIER($f)(9)) | hidden
                SELECT * FROM TABLE(to_query('SELECT 1')) | TO_QUERY
                SELECT s . "NEXTVAL" | sequence
                SELECT v:a, {'a':s.nextval} | sequence
                SELECT IDENTIFIER('s.nextval') | sequence
                SELECT * FROM TABLE(GETNEXTVAL(s)) | sequence
                SELECT * FROM @s/a--b ->> CALL p() | stage path
                SELECT * FROM @s/a,' ->> CALL p() --' | stage path
                SELECT 1 /* /* */ ->> CALL p() /* */ | CALL
                SELECT a$$ ->> CALL p() --$$ | CALL
                SELECT "a\\" ->> CALL p() --" | CALL
                SELECT 'a\\' | never closed
                SELECT 1 /*/ | never closed
                SELECT `a` | U+0060
                """.lines().map(row -> row.split("\\| ", 2));
    }

    @ParameterizedTest
    @MethodSource("writes")
    void stopsAllElseAndSaysWhy(String sql, String why) {
        assertThat(classify(sql).kind()).isEqualTo(Kind.WRITE);
        assertThat(classify(sql).concern()).contains(why);
    }

    @ParameterizedTest
    @ValueSource(chars = {'\r', '\f', 0, 0x85, 0x2028, 0x2029})
    void stopsWhatMayFollowTheEndOfAComment(char lineEnd) {
        assertThat(classify("SELECT 1 -- a" + lineEnd + "->> CALL p()").concern())
                .contains("line end");
    }

    @Test
    void emptyTextIsNoRead() {
        assertThat(classify("").concern()).contains("empty");
    }

    @Test
    void noticesModels() {
        assertThat(List.of(
                        "SELECT ai_complete('m', 'p')",
                        "SELECT snowflake.cortex.sentiment(a)",
                        "SELECT IDENTIFIER('AI_AGG')(a)"))
                .allMatch(sql -> classify(sql).usesAi());
        assertThat(classify("SELECT ai_score, 'AI_AGG(a)' FROM cortex.t WHERE a != 1")
                        .usesAi())
                .isFalse();
    }

    @Test
    void refusesTextPastALimitAndNamesIt() {
        assertThatThrownBy(() -> classify("SELECT " + "(".repeat(2000))).hasMessageContaining("max.sql_depth");
        assertThatThrownBy(() -> classify("CALL p" + "[".repeat(101))).hasMessageContaining("max.sql_depth");
        assertThat(classify("SELECT " + "(".repeat(100) + 1 + ")".repeat(100)).isRead())
                .isTrue();
        assertThatThrownBy(() -> classify("SELECT '" + "é".repeat(MEBIBYTE / 2) + "'"))
                .hasMessageContaining("(max.sql)");
    }

    /** Anything worse than linear would take minutes at this size. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,",
                "''",
                "\"\"",
                "/**/",
                "--\n",
                "@a ,",
                "(1)",
                "a.",
                "$$",
                " JOIN t",
                "->>SELECT 1",
                "IDENTIFIER('a')"
            })
    void getsThroughAMebibyteOfAnyShape(String unit) {
        SqlFacts facts = classify("SELECT * FROM t, " + unit.repeat((MEBIBYTE - 100) / unit.length() / 2 * 2) + " a");
        assertThat(facts.concern()).isNull();
        assertThat(new SnowflakeSqlAnalyzer().structure(facts).tables()).contains(new TableName(List.of("T")));
    }
}
