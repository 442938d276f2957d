package dev.sluice.snowflake.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.sql.SqlAnalyzer;
import dev.sluice.core.sql.SqlFacts;
import dev.sluice.core.sql.SqlStructure;
import dev.sluice.core.sql.TableName;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class StructureTest {
    private static SqlStructure structure(String sql) {
        return new SnowflakeSqlAnalyzer().structure(ClassifyTest.classify(sql));
    }

    static Stream<String[]> statements() {
        return """
                SELECT * FROM db.s.a, db..b x, "c d" limit, s . e => DB.S.A DB.PUBLIC.B "c d" S.E
                SELECT 1. FROM a, (SELECT 1) a, b => A B
                SELECT * FROM (a JOIN (b) USING (x)) LEFT JOIN c ON f(1, 2), d ORDER BY x, y => A B C D
                SELECT * FROM a ASOF JOIN b MATCH_CONDITION (a.t > b.t), LATERAL (SELECT * FROM c) => A B C
                SELECT * FROM a, LATERAL FLATTEN(input => SELECT v FROM b), TABLE(FLATTEN(a.v)), c => A B C
                SELECT SUM(x) OVER (ORDER BY (SELECT 1 FROM a)), {'k': (SELECT 1 FROM b)} => A B
                SELECT EXTRACT(year FROM d), x IS NOT DISTINCT FROM y, v:from, NTH_VALUE(x, 1) FROM LAST OVER () FROM a => A
                SELECT TRIM(SELECT x FROM a), CAST(x AS TIMESTAMP WITH TIME ZONE), f(x) FROM first => A FIRST
                SELECT * FROM a AT(OFFSET => -1) PIVOT(SUM(x) FOR y IN (SELECT y FROM b)) p, c SAMPLE (1) => A B C
                SELECT * FROM a MATCH_RECOGNIZE(PARTITION BY x, y PATTERN(u) DEFINE u AS TRUE), b => A B
                SELECT * FROM VALUES (1), (x) v, (a) => A
                SELECT * FROM IDENTIFIER('db.s."a"'), TABLE($$b$$), TABLE(c), 'd' => DB.S."a" B C D
                SELECT * FROM SEMANTIC_VIEW(db.s.v METRICS m.a, m.b) => DB.S.V
                WITH x AS (SELECT * FROM a), y AS (SELECT * FROM x) SELECT * FROM y, s.x, "x" => A S.X "x"
                WITH a AS (SELECT * FROM a, b), b AS (SELECT 1) SELECT * FROM a => A B
                SELECT * FROM (WITH a AS (SELECT 1) SELECT * FROM a), a => A
                WITH RECURSIVE r AS (SELECT * FROM a UNION ALL SELECT * FROM r) SELECT * FROM r => A
                WITH RECURSIVE a AS (SELECT * FROM a UNION ALL SELECT 1) SELECT 1 => A
                WITH a AS (SELECT 1) SELECT 1 ->> SELECT * FROM $1, a => A
                SELECT GET_DDL('table', 's.a'), SYSTEM$CLUSTERING_DEPTH('b') => S.A B
                DESC a; DESCRIBE MATERIALIZED VIEW b; DESC s.c TYPE = STAGE; DESC USER u; DESC SEMANTIC VIEW d => A B S.C D
                SHOW COLUMNS IN a; SHOW GRANTS ON TABLE b; SHOW TABLES IN SCHEMA s LIMIT 1 FROM 'x' => A B
                EXPLAIN USING JSON SELECT * FROM a => A
                INSERT INTO a (x, y) WITH a AS (SELECT * FROM b) SELECT * FROM a => A B
                UPDATE a SET x = 1, y = 2 FROM b, c; DELETE FROM d USING e, f => A B C D E F
                MERGE INTO a USING (b) ON x WHEN MATCHED THEN UPDATE SET x = 1, y = 2 => A B
                CREATE OR REPLACE TEMP TABLE a CLONE b; CREATE VIEW IF NOT EXISTS c AS SELECT * FROM d => A B C D
                ALTER TABLE a SWAP WITH b; ALTER TABLE c RENAME TO d; TRUNCATE e; DROP TABLE IF EXISTS f => A B C D E F
                """.lines().map(row ->
                new String[] {row.substring(0, row.lastIndexOf(" => ")), row.substring(row.lastIndexOf(" => ") + 4)});
    }

    @ParameterizedTest
    @MethodSource("statements")
    void findsExactlyTheTables(String sql, String tables) {
        SqlStructure structure = structure(sql);
        assertThat(structure.opaque()).isNull();
        assertThat(structure.tables().stream().map(TableName::toString).collect(Collectors.joining(" ")))
                .isEqualTo(tables);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))",
                "SELECT * FROM IDENTIFIER($t)",
                "SELECT * FROM TABLE(:t)",
                "SELECT * FROM $1",
                "SELECT * FROM TABLE('a' || 'b')",
                "SELECT * FROM IDENTIFIER('\\x61')",
                "SELECT * FROM IDENTIFIER('db').s.t",
                "SELECT * FROM TABLE(s.flatten(1))",
                "SELECT * FROM a, LATERAL f(1)",
                "SELECT * FROM TABLE(TO_QUERY('SELECT 1'))",
                "SELECT * FROM @%a",
                "SELECT * FROM '@s'",
                "SELECT * FROM a.b.c.d",
                "SELECT GET_DDL('schema', 's')",
                "SELECT GET_DDL('table', 'a' || 'b')",
                "SELECT IDENTIFIER('get_ddl')('table', 'a')",
                "SELECT 1efrom a",
                "SELECT 'a",
                "CALL p()",
                "EXECUTE IMMEDIATE 'SELECT 1'",
                "CREATE SCHEMA a CLONE b",
                "WITH p AS PROCEDURE () RETURNS INT AS $$ 1 $$ CALL p()",
                "WITH a AS (SELECT 1) DELETE FROM a",
                "DESC RESULT 'id'"
            })
    void saysSoWhenItCannotTell(String sql) {
        assertThat(structure(sql).opaque()).startsWith("Sluice cannot tell which tables");
    }

    @Test
    void nestingThatALaxLimitAllowsIsOpaque() {
        SqlAnalyzer analyzer = new SnowflakeSqlAnalyzer();
        SqlFacts deep = analyzer.classify("SELECT " + "(".repeat(50_000) + ")".repeat(50_000), 1 << 20, 100_000);
        assertThat(analyzer.structure(deep).opaque()).contains("nest");
    }

    @Test
    void tellsTheShapeOfAQuery() {
        assertThat(List.of("SELECT * FROM a", "SELECT x, a.* FROM a", "SELECT TOP 1 * FROM a", "SELECT {*} FROM a"))
                .allMatch(sql -> structure(sql).selectStar());
        assertThat(structure("SELECT COUNT(*), 2 * x FROM a").selectStar()).isFalse();

        assertThat(structure("SELECT x FROM a WHERE x").hasWhere()).isTrue();
        assertThat(structure("SELECT v:where FROM a").hasWhere()).isFalse();

        assertThat(List.of(
                        "SELECT 1 LIMIT 1",
                        "(SELECT TOP 1 x FROM a)",
                        "SELECT 1 FETCH FIRST 1 ROW ONLY",
                        "SELECT 1 UNION SELECT 2 LIMIT 1"))
                .allMatch(sql -> structure(sql).hasLimit());
        assertThat(List.of(
                        "SELECT 1 LIMIT NULL",
                        "SELECT * FROM a, (SELECT 1 LIMIT 1)",
                        "SELECT TOP 1 x FROM a UNION ALL SELECT x FROM b",
                        "SELECT x FROM a EXCEPT SELECT TOP 1 x FROM b",
                        "(SELECT 1) UNION ALL (SELECT 2 LIMIT 1)"))
                .noneMatch(sql -> structure(sql).hasLimit());

        assertThat(List.of(
                        "a CROSS JOIN b WHERE x",
                        "a, b",
                        "a JOIN b",
                        "a JOIN b ON 1=1",
                        "a JOIN b ON true",
                        "a CROSS DIRECTED JOIN b WHERE x"))
                .allMatch(from -> structure("SELECT 1 FROM " + from).crossJoin());
        assertThat(List.of(
                        "a JOIN b ON x",
                        "a JOIN b ON 1=1 AND x",
                        "a ASOF JOIN b MATCH_CONDITION(x >= y)",
                        "a, b WHERE x",
                        "a NATURAL LEFT JOIN b",
                        "a, LATERAL FLATTEN(v)"))
                .noneMatch(from -> structure("SELECT 1 FROM " + from).crossJoin());
    }
}
