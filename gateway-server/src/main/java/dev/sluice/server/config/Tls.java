package dev.sluice.server.config;

import dev.sluice.core.config.Section;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import javax.net.ssl.SSLException;

/** The listener's certificate chain and private key, as PEM files. */
public record Tls(Path certificate, Path key) {
    static Tls read(Section section, Function<String, Path> paths) {
        Tls tls = new Tls(
                section.get("certificate", paths.andThen(Tls::readable)),
                section.get("key", paths.andThen(Tls::readable)));
        try {
            var unused = tls.context();
        } catch (SSLException | IllegalArgumentException e) {
            throw section.error(
                    "key",
                    "needs a PEM certificate chain and an unencrypted PKCS #8 key (convert one with: openssl pkcs8 -topk8"
                            + " -nocrypt): " + e.getMessage());
        }
        return tls;
    }

    public SslContext context() throws SSLException {
        return SslContextBuilder.forServer(certificate.toFile(), key.toFile()).build();
    }

    private static Path readable(Path file) {
        if (!Files.isReadable(file)) {
            throw new IllegalArgumentException("must name a PEM file that Sluice can read");
        }
        return file;
    }
}
