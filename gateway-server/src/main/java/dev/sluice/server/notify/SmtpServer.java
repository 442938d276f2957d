package dev.sluice.server.notify;

import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Urls;
import dev.sluice.core.config.Values;
import dev.sluice.server.outbound.Causes;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.jspecify.annotations.Nullable;

/** The relay of an email channel. Its replies are never quoted, since they may echo a password. */
record SmtpServer(
        String host,
        int port,
        Tls tls,
        @Nullable String username,
        @Nullable Secret password) {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Pattern HOST = Pattern.compile("[\\w.-]+|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*");

    enum Tls {
        STARTTLS(587),
        IMPLICIT(465),
        NONE(25);

        private final int usualPort;

        Tls(int usualPort) {
            this.usualPort = usualPort;
        }
    }

    static SmtpServer read(Section entry) {
        String host = entry.get("host", SmtpServer::parseHost);
        Optional<Integer> port = entry.find("port", Values.between(1, 65_535));
        Tls secure = port.equals(Optional.of(Tls.IMPLICIT.usualPort)) ? Tls.IMPLICIT : Tls.STARTTLS;
        boolean local = Urls.isLoopback(host) && secure == Tls.STARTTLS;
        Tls tls = entry.get("tls", value -> parseTls(value, secure), local ? Tls.NONE : secure);
        if (entry.has("username") != entry.has("password")) {
            throw entry.missing(entry.has("username") ? "password" : "username");
        }
        return new SmtpServer(
                host,
                port.orElse(tls.usualPort),
                tls,
                entry.find("username", Values::text).orElse(null),
                entry.find("password", Secret::parse).orElse(null));
    }

    private static String parseHost(String value) {
        if (!HOST.matcher(value.strip()).matches()) {
            throw new IllegalArgumentException("must be a host with no scheme or port, as in smtp.example.com");
        }
        return value.strip();
    }

    private static Tls parseTls(String value, Tls secure) {
        try {
            return Values.flag(value) ? secure : Tls.NONE;
        } catch (IllegalArgumentException notAFlag) {
            return Values.oneOf(Tls.class).apply(value);
        }
    }

    /** @param ownName how Sluice introduces itself */
    Session session(Network network, String ownName) {
        Map<String, Object> settings = new HashMap<>(Map.of("host", host, "port", port, "localhost", ownName));
        // One mistyped recipient must not keep the message from the others.
        settings.put("sendpartial", true);
        settings.put("quitwait", false);
        for (String timeout : List.of("connectiontimeout", "timeout", "writetimeout")) {
            settings.put(timeout, Long.toString(TIMEOUT.toMillis()));
        }
        if (tls != Tls.NONE) {
            settings.put("ssl.enable", tls == Tls.IMPLICIT);
            settings.put("starttls.enable", tls == Tls.STARTTLS);
            settings.put("starttls.required", tls == Tls.STARTTLS);
            settings.put("ssl.checkserveridentity", true);
            settings.put("ssl.socketFactory", network.tls().get().getSocketFactory());
            settings.put("socketFactory.fallback", false);
        }
        Properties properties = new Properties();
        settings.forEach((key, value) -> properties.put("mail.smtp." + key, value));
        return Session.getInstance(properties);
    }

    void send(MimeMessage mail) throws DeliveryException {
        try {
            Transport.send(mail, username, password == null ? null : password.reveal());
        } catch (AuthenticationFailedException e) {
            // Worth retrying: the password can be put right while the message waits.
            throw DeliveryException.temporary("the mail server did not accept the username and password");
        } catch (SendFailedException e) {
            throw refusal(e);
        } catch (MessagingException e) {
            throw DeliveryException.temporary(cause(e));
        }
    }

    private static DeliveryException refusal(SendFailedException failure) {
        if (failure.getValidSentAddresses() != null && failure.getValidSentAddresses().length > 0) {
            return DeliveryException.permanent("the mail server took the message for only some of the recipients");
        }
        int code = failure instanceof SMTPSendFailedException refused
                ? refused.getReturnCode()
                : failure.getCause() instanceof SMTPAddressFailedException refused ? refused.getReturnCode() : 0;
        String reason = code > 0 ? "the mail server answered " + code : "the mail server did not take the message";
        return code >= 500 ? DeliveryException.permanent(reason) : DeliveryException.temporary(reason);
    }

    private static String cause(MessagingException failure) {
        if (failure.getCause() instanceof SocketTimeoutException) {
            return "the mail server did not answer within " + Units.format(TIMEOUT);
        }
        if (failure.getCause() != null) {
            return Causes.of(failure, false);
        }
        return String.valueOf(failure.getMessage()).startsWith("STARTTLS is required")
                ? "the mail server does not offer STARTTLS, so nothing was sent"
                : "the mail server turned the connection down";
    }
}
