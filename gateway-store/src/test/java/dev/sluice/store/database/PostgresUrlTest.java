package dev.sluice.store.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.config.Secret;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.PGProperty;

class PostgresUrlTest {
    @ParameterizedTest
    @CsvSource({
        "postgresql://ana:p%40ss%2F+%25@db.example.com:5432/logs?sslmode=require, p@ss/+%, db.example.com:5432",
        "POSTGRES://ana:p@ss/w:rd@my_db/logs, p@ss/w:rd, my_db",
        "postgres://[::1]:5432/logs?user=ana&password=a%26b&connect_timeout=5, a&b, [::1]:5432"
    })
    void readsWhatProvidersHandOut(String written, String password, String hosts) {
        PostgresUrl url = PostgresUrl.parse(written);
        assertThat(url.properties())
                .containsEntry(PGProperty.USER, new Secret("ana"))
                .containsEntry(PGProperty.PASSWORD, new Secret(password));
        assertThat(StoreLocation.postgres(written)).hasToString("postgresql://" + hosts + "/logs");
    }

    @ParameterizedTest
    @CsvSource({
        "mysql://ana:hunter2@db/logs, must be a URL",
        "postgresql://ana:hunter2@db, must be a URL",
        "postgresql://ana:hunter2/logs, must be a URL",
        "postgresql://ana:hunter2@db:99999/logs, must be a URL",
        "postgresql://ana:%hunter2@db/logs, %25",
        "postgresql://ana:hunter2@db/logs?sslmod=require, unknown parameter 'sslmod'",
        "postgresql://db/logs?password=a&hunter2, without a value"
    })
    void namesWhatIsWrongButNeverThePassword(String written, String cause) {
        assertThatThrownBy(() -> StoreLocation.postgres(written))
                .isInstanceOf(IllegalArgumentException.class)
                .hasNoCause()
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }
}
