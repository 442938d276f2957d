package dev.sluice.server.outbound;

import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import javax.net.ServerSocketFactory;
import javax.net.ssl.SSLContext;

/** A certificate authority that no JVM trusts. */
final class Pki {
    private final X509Bundle authority;

    Pki() throws Exception {
        authority = new CertificateBuilder()
                .subject("CN=Test authority " + UUID.randomUUID())
                .setIsCertificateAuthority(true)
                .buildSelfSigned();
    }

    String pem() {
        return authority.getCertificatePEM();
    }

    Path writeTo(Path directory) throws IOException {
        return Files.writeString(directory.resolve("ca.pem"), pem());
    }

    ServerSocketFactory server(String name) throws Exception {
        return server(new CertificateBuilder().addSanDnsName(name));
    }

    ServerSocketFactory server(CertificateBuilder certificate) throws Exception {
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(
                certificate
                        .subject("CN=Server")
                        .buildIssuedBy(authority)
                        .toKeyManagerFactory()
                        .getKeyManagers(),
                null,
                null);
        return tls.getServerSocketFactory();
    }
}
