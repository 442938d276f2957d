package dev.sluice.benchmarks;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.nio.file.Path;

/** The upstream's certificate for 127.0.0.1, which lasts for one run. */
record Certificate(Path file, Path key) {
    static Certificate make(Path directory) throws IOException {
        Certificate made = new Certificate(directory.resolve("upstream.pem"), directory.resolve("upstream.key"));
        Program.output(
                "openssl",
                "req",
                "-x509",
                "-newkey",
                "rsa:2048",
                "-nodes",
                "-days",
                "2",
                "-subj",
                "/CN=upstream",
                "-addext",
                "subjectAltName=IP:" + Loopback.HOST,
                "-out",
                made.file.toString(),
                "-keyout",
                made.key.toString());
        return made;
    }

    SslContext forServer() throws IOException {
        return SslContextBuilder.forServer(file.toFile(), key.toFile()).build();
    }
}
