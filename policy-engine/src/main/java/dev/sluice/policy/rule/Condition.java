package dev.sluice.policy.rule;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelAttributePattern;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelUnknownSet;
import dev.cel.runtime.CelVariableResolver;
import dev.cel.runtime.PartialVars;
import dev.sluice.core.call.ToolCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A type-checked CEL expression. CEL is slow to load, so nothing here is touched until there is a rule. */
final class Condition {
    private static final int MAX_ITERATIONS = 10_000;
    private static final Cel CEL = cel();

    /** Every change to the configuration reads all rules again. */
    private static final Cache<String, Condition> COMPILED =
            Caffeine.newBuilder().maximumSize(10_000).build();

    private final String source;
    private final CelRuntime.Program program;
    private final Set<Variable> reads = new HashSet<>();

    enum Truth {
        TRUE,
        FALSE,
        /** It depends on something that this call does not have. */
        UNKNOWN,
        FAILED
    }

    private Condition(String source) {
        this.source = source;
        try {
            CelAbstractSyntaxTree checked = CEL.compile(source).getAst();
            if (checked.getResultType().kind() != SimpleType.BOOL.kind()
                    && checked.getResultType().kind() != SimpleType.DYN.kind()) {
                throw new IllegalArgumentException("must be true or false, as in args.channel == '#all'");
            }
            this.program = CEL.createProgram(checked);
            checked.getReferenceMap().values().stream()
                    .map(reference -> Variable.ALL.get(reference.name()))
                    .filter(Objects::nonNull)
                    .forEach(reads::add);
        } catch (CelValidationException e) {
            String complaint = e.getErrors().get(0).getMessage().replace(" (in container '')", "");
            throw new IllegalArgumentException(
                    "%s, at column %d%s"
                            .formatted(
                                    complaint,
                                    e.getErrors().get(0).getSourceLocation().getColumn() + 1,
                                    complaint.startsWith("undeclared")
                                            ? "; a rule has " + String.join(", ", new TreeSet<>(Variable.ALL.keySet()))
                                            : ""),
                    e);
        } catch (CelEvaluationException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    static Condition parse(String source) {
        return COMPILED.get(source, Condition::new);
    }

    String source() {
        return source;
    }

    boolean needs(Variable.Needs what) {
        return reads.stream().anyMatch(variable -> variable.needs() == what);
    }

    /** A call's variables, each worked out once however many rules ask. */
    static CelVariableResolver variables(ToolCall call) {
        Map<String, Optional<Object>> values = new HashMap<>();
        return name -> values.computeIfAbsent(
                name,
                any -> Optional.ofNullable(Variable.ALL.get(name))
                        .map(variable -> variable.value().apply(call)));
    }

    Truth test(CelVariableResolver variables) {
        try {
            List<CelAttributePattern> unknown = new ArrayList<>();
            for (Variable variable : reads) {
                if (variables.find(variable.name()).isEmpty()) {
                    unknown.add(CelAttributePattern.fromQualifiedIdentifier(variable.name()));
                }
            }
            Object result =
                    unknown.isEmpty() ? program.eval(variables) : program.eval(PartialVars.of(variables, unknown));
            if (result instanceof Boolean truth) {
                return truth ? Truth.TRUE : Truth.FALSE;
            }
            return result instanceof CelUnknownSet ? Truth.UNKNOWN : Truth.FAILED;
        } catch (CelEvaluationException e) {
            // Its message may quote an argument.
            return Truth.FAILED;
        }
    }

    private static Cel cel() {
        CelOptions options = CelOptions.current()
                .enableHeterogeneousNumericComparisons(true)
                .comprehensionMaxIterations(MAX_ITERATIONS)
                .build();
        CelBuilder cel = CelFactory.plannerCelBuilder()
                .setOptions(options)
                .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
                .addCompilerLibraries(CelExtensions.strings())
                .addRuntimeLibraries(CelExtensions.strings());
        Variable.ALL.values().forEach(variable -> cel.addVar(variable.name(), variable.type()));
        return cel.build();
    }
}
