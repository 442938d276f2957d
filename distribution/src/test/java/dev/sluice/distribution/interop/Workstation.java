package dev.sluice.distribution.interop;

import dev.sluice.distribution.clients.Program;
import dev.sluice.sandbox.http.LoopbackServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs programs as a new user would: with an empty home and none of this environment but its PATH. Their proxy for
 * anything beyond loopback refuses every request. Closing it ends what is still running.
 */
public final class Workstation implements AutoCloseable {
    private static final Path SCRIPTS = Path.of("src/test/node").toAbsolutePath();
    private static final Path MODULES = SCRIPTS.resolve(System.getProperty("interop.modules", "node_modules"));

    private final Path home;
    private final Map<String, String> environment = new HashMap<>();
    private final List<Program> started = new ArrayList<>();
    private final LoopbackServer proxy = new LoopbackServer(0);

    public Workstation(Path home) {
        this.home = home;
        proxy.start(exchange -> exchange.send(403));
        set("PATH", System.getenv("PATH"))
                .set("HOME", home)
                .set("LANG", "C.UTF-8")
                .set("NO_COLOR", 1);
        List.of("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy").forEach(name -> set(name, proxy.url()));
        List.of("NO_PROXY", "no_proxy").forEach(name -> set(name, "localhost,127.0.0.1"));
    }

    public static Path onPath(String program) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .map(directory -> Path.of(directory, program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError(
                        "This test needs '%s' on the PATH. See CONTRIBUTING.md.".formatted(program)));
    }

    /** A command of one of the packages in package.json. */
    public static Path fromNpm(String command) {
        return installed(MODULES.resolve(".bin").resolve(command));
    }

    public Path home() {
        return home;
    }

    /** Sets a variable for the programs started from now on. */
    public Workstation set(String variable, Object value) {
        environment.put(variable, value.toString());
        return this;
    }

    /** Returns the standard output of a program that must succeed. */
    public String run(Path program, Object... arguments) throws IOException, InterruptedException {
        return start(program, arguments).finish();
    }

    public Program start(Path program, Object... arguments) throws IOException {
        ProcessBuilder command = new ProcessBuilder(words(program, arguments).toList()).directory(home.toFile());
        command.environment().clear();
        command.environment().putAll(environment);
        Program running = new Program(command, home);
        started.add(running);
        return running;
    }

    /** For a program that insists on a terminal. */
    public Program startInTerminal(Path program, Object... arguments) throws IOException {
        String line = words(program, arguments)
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        return start(onPath("script"), "--quiet", "--return", "--flush", "--command", line, "/dev/null");
    }

    /** Copies a script of ours to where Node.js finds the packages, wherever they are installed. */
    public Path script(String name) throws IOException {
        Files.deleteIfExists(packages());
        Files.createSymbolicLink(packages(), installed(MODULES));
        return Files.copy(SCRIPTS.resolve(name), home.resolve(name), StandardCopyOption.REPLACE_EXISTING);
    }

    @Override
    public void close() throws IOException {
        started.forEach(Program::close);
        proxy.close();
        Files.deleteIfExists(packages());
    }

    private Path packages() {
        return home.resolve("node_modules");
    }

    private static Stream<String> words(Path program, Object... arguments) {
        return Stream.concat(Stream.of(program), Stream.of(arguments)).map(Object::toString);
    }

    private static Path installed(Path path) {
        if (!Files.exists(path)) {
            throw new AssertionError("This test needs %s. Run 'npm ci' in %s.".formatted(path, SCRIPTS));
        }
        return path;
    }
}
