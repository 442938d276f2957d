package dev.sluice.auth.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedirectUrisTest {
    @ParameterizedTest
    @CsvSource({
        "http://localhost/callback,http://localhost:5000/callback,true",
        "http://127.0.0.1:33418/,http://127.0.0.1:9,true",
        "http://[::1]:1/cb,http://[::1]:2/cb,true",
        "http://localhost/callback,http://127.0.0.1/callback,false",
        "http://localhost/callback,http://localhost:1/callback/x,false",
        "http://localhost/callback,http://localhost:1/callback?x,false",
        "http://localhost/,http://localhost:1@evil.example/,false",
        "http://localhost/,http://localhost.evil.example/,false",
        "https://app.example/cb,https://app.example:8443/cb,false",
        "https://app.example/cb,https://app.example/CB,false"
    })
    void onlyALoopbackPortMayDiffer(String registered, String asked, boolean matches) {
        assertThat(RedirectUris.match(RedirectUris.check(registered), asked)).isEqualTo(matches);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://app.example/cb",
                "javascript://a/%0aalert(1)",
                "data:text/html,x",
                "file:///etc/hosts",
                "/cb",
                "https:///cb",
                "https://app.example/#x",
                "https://a@app.example/",
                "http://localhost.evil.example/"
            })
    void anUnsafeOneIsNotRegistered(String uri) {
        assertThatThrownBy(() -> RedirectUris.check(uri)).hasMessageContaining("a redirect URI");
    }
}
