package dev.sluice.auth.idp;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.OctetKeyPairGenerator;
import com.nimbusds.jose.jwk.gen.OctetSequenceKeyGenerator;
import com.nimbusds.jose.util.Base64URL;
import dev.sluice.auth.fixture.Provider;
import dev.sluice.core.change.Change;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Scope;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JwtClaimsTest extends JwtFixture {
    @Test
    void aTokenProvesAUserAndTheirGroupsForMcpOnly() {
        Caller caller = authenticate(
                provider.token("'email':'Ana@Example.com','groups':['a','b',7],'aud':['x','api://sluice']"));

        assertThat(caller)
                .usingRecursiveComparison()
                .ignoringFields("assertion")
                .isEqualTo(new Caller(users.named("ana@example.com"), Set.of("a", "b"), Scope.MCP, "jwt:acme"));
        assertThat(authenticate(provider.token("'groups':'data analysts'")).idpGroups())
                .containsExactly("data analysts");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            00u1  | 'email':null,'sub':'ana@example.com','uid':'00u1','cid':'0oa1'
            guid  | 'email':null,'oid':'guid','tid':'t','upn':'ana@example.com','ver':'1.0'
            guid  | 'email':null,'oid':'guid','tid':'t','preferred_username':'ana@example.com','ver':'2.0'
            ana-1 | 'email_verified':'true'
            """)
    void usualTokensWorkWithTheDefaults(String subject, String claims) {
        assertAccepted(provider.token(claims));
        assertThat(users.subjectsAsked).containsExactly(subject);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            issuer           | 'iss':'https://other.example'
            issuer           | 'iss':null
            audience         | 'aud':'api://other'
            audience         | 'aud':null
            no expiry        | 'exp':null
            expired          | 'exp':1798761570
            not valid yet    | 'nbf':1798761631
            well-formed      | 'exp':'never'
            no subject       | 'sub':null
            not verified     | 'email_verified':false
            not verified     | 'email_verified':'false'
            no email address | 'email':null
            no email address | 'email':'account:nightly'
            no email address | 'email':null,'preferred_username':'ana@example.com'
            group overage    | '_claim_names':{'groups':'src1'}
            group overage    | 'hasgroups':true
            """)
    void badClaimsAreRefusedByName(String why, String claims) {
        assertRefused(provider.token(claims), why);
        assertThat(users.subjectsAsked).isEmpty();
    }

    @Test
    void clocksMayDifferALittle() {
        long now = clock.instant().getEpochSecond();
        assertAccepted(provider.token("'exp':%d,'nbf':%d".formatted(now - 29, now + 30)));
    }

    @Test
    void claimsCanBeNamedAndEmailsTrusted() {
        providers = provider.configured(
                "'email_claim':'mail','subject_claim':'id','groups_claim':'roles','trust_email':true");
        String token = provider.token(
                "'mail':'bo@example.com','id':'7','roles':['r'],'hasgroups':true,'email_verified':false");

        assertThat(authenticate(token))
                .usingRecursiveComparison()
                .ignoringFields("assertion")
                .isEqualTo(new Caller(users.named("bo@example.com"), Set.of("r"), Scope.MCP, "jwt:acme"));
        assertThat(users.subjectsAsked).containsExactly("7");
    }

    @Test
    void anotherSubjectCannotTakeOverAnEmail() {
        assertAccepted(provider.token(""));
        assertRefused(provider.token("'sub':'somebody-else'"), "another identity");
    }

    @Test
    void onlyAsymmetricSignaturesCount() {
        JWK curve = Provider.generate(new ECKeyGenerator(Curve.P_256), JWSAlgorithm.ES256);
        JWK edwards = Provider.generate(new OctetKeyPairGenerator(Curve.Ed25519), JWSAlgorithm.EdDSA);
        JWK shared = Provider.generate(new OctetSequenceKeyGenerator(256), JWSAlgorithm.HS256);
        provider.publish(curve, edwards);

        assertAccepted(provider.token("", curve));
        assertAccepted(provider.token("", edwards));
        assertRefused(provider.token("", shared), "asymmetric");
        assertRefused(
                Base64URL.encode("{\"alg\":\"none\"}") + "."
                        + Base64URL.encode(provider.claims("").toString()) + ".",
                "asymmetric");
    }

    @Test
    void alteredClaimsAreRefused() {
        String altered = "."
                + Base64URL.encode(provider.claims("'email':'pat@example.com'").toString()) + ".";
        assertRefused(provider.token("").replaceFirst("\\..*\\.", altered), "signature");
    }

    @Test
    void whatIsNoJwtIsRefusedWithoutAskingTheProvider() {
        String header = Base64URL.encode("{\"alg\":\"RS256\"}").toString();
        for (String json : List.of("null", "[]", "", "{\"a\":" + "[".repeat(5000))) {
            assertRefused(Base64URL.encode(json) + ".e30.c2ln", "well-formed");
            assertRefused(header + "." + Base64URL.encode(json) + ".c2ln", "JWT");
        }
        assertRefused("a.b", "well-formed");
        assertRefused("a." + "b".repeat(20_000), "16 KiB");
        assertThat(fetches()).isZero();
    }

    @Test
    void aVerifiedTokenIsRememberedUntilItExpires() {
        String token = provider.token("'exp':" + (clock.instant().getEpochSecond() + 60));
        assertAccepted(token);
        assertAccepted(token);
        assertThat(users.subjectsAsked).hasSize(1);

        clock.advance(Duration.ofSeconds(90));
        assertRefused(token, "expired");
    }

    @Test
    void aChangeToAUserIsSeenByCachedTokens() {
        String token = provider.token("");
        assertAccepted(token);
        revisions.record(new Change(Change.Kind.USER, "any"));
        revisions.announce();
        assertAccepted(token);

        assertThat(users.subjectsAsked).hasSize(2);
    }

    @Test
    void aCachedTokenFallsWithItsProvidersEntry() {
        String token = provider.token("");
        assertAccepted(token);
        providers = provider.configured("'audience':'api://new'");
        assertRefused(token, "audience");

        providers = provider.configured("");
        assertAccepted(token);
        providers = new IdentityProviders(Map.of());
        assertRefused(token, "issuer");
    }
}
