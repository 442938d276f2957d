package dev.sluice.policy.detect;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sieve reads in steps and the text is flattened in blocks; no value may slip between two. */
class SieveTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a@b.de                   | [email]
            +3 4 6 1 2 3 4 5         | [phone]
            (415)555-0134            | [phone]
            1-415-555-0134           | [phone]
            01 23 45 67 89           | [phone]
            612 34 56 78             | [phone]
            07700 900123             | [phone]
            phone 4155550134         | phone [phone]
            123 45 6789              | [ssn]
            ssn 123456789            | ssn [ssn]
            12345678Z                | [es_id]
            12.345.678-Z             | [es_id]
            x1234567L                | [es_id]
            X-1234567-L              | [es_id]
            GB82WEST12345698765432   | [iban]
            3782 822463 10005        | [card]
            4222222222222            | [card]
            pwd=a                    | pwd=[secret]
            db://u:p@                | db://u:[secret]@
            token: "a"               | token: "[secret]"
            xoxb-0123456789          | [secret]
            """)
    void everyWayOfWritingAValueIsFoundAtEveryOffset(String value, String masked) {
        for (int offset = 0; offset < 70; offset++) {
            String before = " ".repeat(offset);

            assertThat(Samples.maskText(before + value, Samples.ALL)).isEqualTo(before + masked);
        }
    }
}
