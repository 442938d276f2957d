package dev.sluice.distribution.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final String CORE = "dev.sluice.core..";
    private static final String SANDBOX = "dev.sluice.sandbox..";
    private static final JavaClasses SLUICE = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/") && !location.contains("-tests.jar"))
            .importPackages("dev.sluice");

    @ParameterizedTest
    @ValueSource(strings = {"dev.sluice.policy..", "dev.sluice.snowflake..", "dev.sluice.auth.."})
    void policyConnectorAndAuthDependOnCoreAlone(String module) {
        usesNothingOfOursBut(module, module, CORE);
    }

    @Test
    void coreDependsOnNoOtherModule() {
        usesNothingOfOursBut(CORE, CORE);
    }

    @Test
    void theSandboxSharesNoCodeWithWhatItTests() {
        usesNothingOfOursBut(SANDBOX, SANDBOX);
    }

    @Test
    void coreHasNoSockets() {
        noClasses()
                .that()
                .resideInAPackage(CORE)
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "(java|javax|com\\.sun)\\.(net|nio\\.channels)\\..*(Socket|Channel|Connection|HttpClient|HttpServer).*")
                .check(SLUICE);
    }

    @Test
    void coreHasNoNettyAndNoSql() {
        noClasses()
                .that()
                .resideInAPackage(CORE)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.netty..", "java.sql..", "javax.sql..", "org.jdbi..")
                .check(SLUICE);
    }

    @Test
    void onlyTheDemoUsesTheSandbox() {
        noClasses()
                .that()
                .resideOutsideOfPackage(SANDBOX)
                .and()
                .haveNameNotMatching("dev\\.sluice\\.distribution\\.Demo.*")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(SANDBOX)
                .check(SLUICE);
    }

    @Test
    void packagesFormNoCycles() {
        slices().matching("dev.sluice.(**)").should().beFreeOfCycles().check(SLUICE);
    }

    private static void usesNothingOfOursBut(String module, String... allowed) {
        noClasses()
                .that()
                .resideInAPackage(module)
                .should()
                .dependOnClassesThat(resideInAPackage("dev.sluice..").and(not(resideInAnyPackage(allowed))))
                .check(SLUICE);
    }
}
