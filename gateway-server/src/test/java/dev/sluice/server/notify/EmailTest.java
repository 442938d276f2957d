package dev.sluice.server.notify;

import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.sluice.core.notice.Notice;
import dev.sluice.server.outbound.Egress;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class EmailTest extends NotifierFixture {
    private final GreenMail smtp = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort());

    @BeforeAll
    void startSmtp() {
        smtp.start();
        smtp.setUser("sluice@example.com", "sluice", "right");
    }

    @AfterEach
    void emptyMailboxes() throws Exception {
        smtp.purgeEmailFromAllMailboxes();
    }

    @AfterAll
    void stopSmtp() {
        smtp.stop();
    }

    @Test
    void aMailIsPlainTextAndNothingInItBecomesAHeader() throws Exception {
        configure("mail", ",'username':'sluice','password':'right'");
        notifier.start();
        String title = "Run é\r\nBcc: eve@example.com =?UTF-8?B?eA==?=";
        List<Notice.Fact> facts = List.of(new Notice.Fact("Tool", "a\nPolicy: none"));
        String quote = "<b>x</b>\r\n.\r\nQUIT" + RIGHT_TO_LEFT;
        notifier.post(new Notice(Notice.Kind.APPROVAL_REQUESTED, "r", title, facts, quote, LINK), List.of("mail"));
        awaitEmpty("mail");

        assertThat(smtp.getReceivedMessages()).hasSize(1);
        MimeMessage mail = smtp.getReceivedMessages()[0];
        assertThat(mail.getAllRecipients()).extracting(Object::toString).containsExactly("gwen@example.com");
        assertThat(mail.getSubject())
                .isEqualTo("Run é[U+000D][U+000A]Bcc: eve@example.com [U+003D]?UTF-8?B?eA=[U+003D]?=");
        assertThat(mail.getContentType()).isEqualTo("text/plain; charset=UTF-8");
        assertThat(mail.getContent().toString())
                .containsSubsequence("Tool: a[U+000A]Policy: none", LINK.toString(), "<b>x</b>\r\n.\r\nQUIT[U+202E]");
    }

    @Test
    void aDecisionGoesToTheRequesterAloneAndOnlyToAValidAddress() throws Exception {
        configure("decisions", "");
        notifier.start();
        Notice closed = notice(Notice.Kind.APPROVAL_CLOSED, "r", "");
        notifier.post(closed, List.of("decisions"));
        notifier.mail(closed, "ana@example.com, eve@example.com");
        notifier.mail(closed, "ana@example.com\r\nBcc: eve@example.com");
        notifier.mail(closed, "ana@example.com");
        awaitEmpty("decisions");

        assertThat(smtp.getReceivedMessages()).hasSize(1);
        assertThat(smtp.getReceivedMessages()[0].getAllRecipients())
                .extracting(Object::toString)
                .containsExactly("ana@example.com");
        assertThat(log).hasSize(2).allMatch(line -> line.endsWith("the recipient's address is not valid"));
    }

    @Test
    void aWrongPasswordOrMissingTlsIsNamedAndSendsNothing() {
        configure("mail", ",'username':'sluice','password':'wrong'");
        assertThat(error(notifier)).isEqualTo("the mail server did not accept the username and password");
        configure("mail", ",'tls':'starttls'");
        assertThat(error(notifier)).contains("does not offer STARTTLS");
        assertThat(smtp.getReceivedMessages()).isEmpty();
    }

    @Test
    void tlsNeedsATrustedCertificateForTheHost() throws Exception {
        X509Bundle authority = new CertificateBuilder()
                .subject("CN=Authority")
                .setIsCertificateAuthority(true)
                .buildSelfSigned();
        X509Bundle certificate = new CertificateBuilder()
                .subject("CN=Mail")
                .addSanDnsName("localhost")
                .buildIssuedBy(authority);
        Path caFile = Files.writeString(directory.resolve("ca.pem"), authority.getCertificatePEM());
        Notifier trusting = notifier(Egress.of(caFile, Map.of()), Duration.ZERO);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(certificate.toKeyManagerFactory().getKeyManagers(), null, null);

        ExecutorService threads = Executors.newCachedThreadPool();
        try (ServerSocket front =
                tls.getServerSocketFactory().createServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            var unused = threads.submit(() -> relayToSmtp(front, threads));
            configure("mail", "localhost", front.getLocalPort(), ",'tls':'implicit'");
            assertThat(error(notifier)).contains("not trusted");
            assertThat(error(trusting)).isNull();
            configure("mail", "127.0.0.1", front.getLocalPort(), ",'tls':'implicit'");
            assertThat(error(trusting)).contains("for another host name");
        } finally {
            threads.shutdownNow();
        }
        assertThat(smtp.getReceivedMessages()).hasSize(1);
    }

    private Void relayToSmtp(ServerSocket front, ExecutorService threads) throws IOException {
        while (true) {
            Socket client = front.accept();
            Socket server =
                    new Socket(InetAddress.getLoopbackAddress(), smtp.getSmtp().getPort());
            threads.execute(() -> pipe(client, server));
            threads.execute(() -> pipe(server, client));
        }
    }

    private static void pipe(Socket from, Socket to) {
        try (from;
                to) {
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException expected) {
            // Either side may hang up.
        }
    }

    private static String error(Notifier notifier) {
        return notifier.sendTest("mail").orElseThrow().error();
    }

    private void configure(String channel, String keys) {
        configure(channel, "127.0.0.1", smtp.getSmtp().getPort(), keys);
    }

    private void configure(String channel, String host, int port, String keys) {
        configure(
                "{'%s':{'type':'email','host':'%s','port':%d,'from':'Sluice <sluice@example.com>','to':'gwen@example.com'%s}}"
                        .formatted(channel, host, port, keys));
    }
}
