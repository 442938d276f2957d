package dev.sluice.server.outbound;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** The JVM's certificate authorities and the operator's own. */
final class Authorities {
    private static final Pattern CERTIFICATE = Pattern.compile("-----BEGIN CERTIFICATE-----([^-]*)");

    private final List<Certificate> own;
    private @Nullable CompletableFuture<SSLContext> context;

    Authorities(List<Certificate> own) {
        this.own = own;
    }

    static Authorities read(Path file) {
        List<Certificate> certificates = new ArrayList<>();
        try {
            Matcher block = CERTIFICATE.matcher(Files.readString(file, ISO_8859_1));
            while (block.find()) {
                var der = new ByteArrayInputStream(Base64.getMimeDecoder().decode(block.group(1)));
                certificates.add(CertificateFactory.getInstance("X.509").generateCertificate(der));
            }
        } catch (NoSuchFileException e) {
            throw new IllegalArgumentException(file + " does not exist", e);
        } catch (IOException e) {
            throw new IllegalArgumentException(file + " is not a file that Sluice may read", e);
        } catch (CertificateException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "certificate " + (certificates.size() + 1) + " in " + file + " is damaged", e);
        }
        if (certificates.isEmpty()) {
            throw new IllegalArgumentException(file + " holds no PEM certificate (-----BEGIN CERTIFICATE-----)");
        }
        return new Authorities(certificates);
    }

    /** Loading the JVM's authorities reads the disk and is slow, so neither start-up nor an event loop does it. */
    synchronized CompletableFuture<SSLContext> context() {
        if (context == null) {
            context = CompletableFuture.supplyAsync(this::build);
        }
        return context;
    }

    private SSLContext build() {
        try {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            List<Certificate> all = new ArrayList<>(own);
            Collections.addAll(all, ((X509TrustManager) trusting(null).getTrustManagers()[0]).getAcceptedIssuers());
            for (Certificate certificate : all) {
                store.setCertificateEntry("authority-" + store.size(), certificate);
            }
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(null, trusting(store).getTrustManagers(), null);
            return tls;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("The JVM's certificate authorities could not be loaded", e);
        }
    }

    private static TrustManagerFactory trusting(@Nullable KeyStore store) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return factory;
    }
}
