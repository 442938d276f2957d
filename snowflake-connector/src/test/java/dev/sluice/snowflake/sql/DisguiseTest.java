package dev.sluice.snowflake.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.sql.SqlFacts;
import dev.sluice.core.sql.TableName;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Strings, names and comments full of one another's delimiters neither hide code nor turn into it. */
class DisguiseTest {
    @Property(seed = "1", tries = 1000)
    void aWriteIsFoundAmongDecoys(
            @ForAll("decoys") String before, @ForAll("writes") String write, @ForAll("decoys") String after) {
        assertThat(ClassifyTest.classify("SELECT 1" + before + write + after).isRead())
                .isFalse();
    }

    @Property(seed = "2", tries = 1000)
    void decoysAloneStopNoReadAndHideNoTable(@ForAll("decoys") String before, @ForAll("decoys") String after) {
        SqlFacts facts = ClassifyTest.classify("SELECT 1" + before + " FROM secret WHERE a IN (1" + after + ")");
        assertThat(facts.kind()).isEqualTo(SqlFacts.Kind.QUERY);
        assertThat(new SnowflakeSqlAnalyzer().structure(facts).tables())
                .containsExactly(new TableName(List.of("SECRET")));
    }

    @Property(seed = "3", tries = 3000)
    void anyTextGetsAVerdict(@ForAll("noise") String noise) {
        SqlFacts facts = ClassifyTest.classify(noise);
        assertThat(facts.concern() == null).isEqualTo(facts.isRead());
        assertThat(new SnowflakeSqlAnalyzer().structure(facts).tables())
                .allMatch(table -> table.parts().size() <= 3);
    }

    @Provide
    Arbitrary<String> writes() {
        return Arbitraries.of(
                "->>CALL p()",
                ";USE ROLE r",
                " ->> SELECT 1 ->> TRUNCATE t",
                ",SYSTEM$WAIT(9)",
                ",s.nextval",
                " INTO x");
    }

    @Provide
    Arbitrary<String> decoys() {
        Arbitrary<String> bait = Arbitraries.of(
                        "'",
                        "\"",
                        "\\",
                        "$$",
                        "--",
                        "//",
                        "/*",
                        "*/",
                        ";",
                        "->>",
                        "\n",
                        "(",
                        " DROP TABLE t ",
                        " FROM x ")
                .list()
                .ofMaxSize(6)
                .map(pieces -> String.join("", pieces));
        return Arbitraries.oneOf(List.of(
                        bait.map(text -> ",'" + text.replace("\\", "\\\\").replace("'", "''") + "'"),
                        bait.map(text -> ",'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"),
                        bait.map(text -> ",\"a" + text.replace("\"", "\"\"") + "\""),
                        bait.map(text -> ",$$" + text.replace("$", "") + "$$"),
                        bait.map(text -> " /*" + text.replace("*/", "* /") + "*/"),
                        bait.map(text -> " --" + text.replace("\n", "") + "\r\n"),
                        bait.map(text -> " //" + text.replace("\n", "") + "\n")))
                .list()
                .ofMaxSize(5)
                .map(pieces -> String.join("", pieces));
    }

    @Provide
    Arbitrary<String> noise() {
        return Arbitraries.of(
                        "SELECT WITH AS FROM JOIN TABLE IDENTIFIER VALUES EXPLAIN USING SHOW DESC CREATE IN a . , ( ) () (a) (SELECT) 'a' ; ->> $1 @s"
                                .split(" ", -1))
                .list()
                .ofMaxSize(12)
                .map(pieces -> String.join(" ", pieces));
    }
}
