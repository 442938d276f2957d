package dev.sluice.server.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.config.Section;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Plain text only, with the quote last, so that nothing in it can be taken for Sluice's own words. */
record EmailChannel(SmtpServer server, InternetAddress from, List<InternetAddress> to) implements Channel {
    /** A mail reader would decode what follows (RFC 2047). */
    private static final Pattern ENCODED_WORD = Pattern.compile("=\\?");

    static EmailChannel read(Section entry) {
        EmailChannel channel = new EmailChannel(
                SmtpServer.read(entry),
                entry.get("from", EmailChannel::address),
                entry.list("to", EmailChannel::address));
        if (channel.to.isEmpty()) {
            throw entry.missing("to");
        }
        return channel;
    }

    private static InternetAddress address(String text) {
        String complaint = "must be one email address, as in sluice@example.com";
        try {
            InternetAddress parsed = new InternetAddress(text.strip(), true);
            if (parsed.isGroup() || text.strip().chars().anyMatch(Character::isISOControl)) {
                throw new IllegalArgumentException(complaint);
            }
            // Built anew, because parsing leaves a name outside ASCII unencoded.
            return new InternetAddress(parsed.getAddress(), parsed.getPersonal(), UTF_8.name());
        } catch (AddressException | IOException e) {
            throw new IllegalArgumentException(complaint, e);
        }
    }

    @Override
    public void send(Message message, Network network) throws DeliveryException {
        Session session = server.session(network, message.link().getHost());
        try {
            server.send(compose(message, session));
        } catch (MessagingException | IllegalArgumentException e) {
            throw DeliveryException.permanent("the recipient's address is not valid");
        }
    }

    private MimeMessage compose(Message message, Session session) throws MessagingException {
        MimeMessage mail = new MimeMessage(session) {
            /** The same on every attempt, so that a mailbox can drop a repeat. */
            @Override
            protected void updateMessageID() throws MessagingException {
                setHeader(
                        "Message-ID", "<" + message.id() + "@" + message.link().getHost() + ">");
            }
        };
        List<InternetAddress> recipients = message.address() == null ? to : List.of(address(message.address()));
        mail.setFrom(from);
        mail.setRecipients(MimeMessage.RecipientType.TO, recipients.toArray(InternetAddress[]::new));
        mail.setSubject(message.showTitle(ENCODED_WORD), UTF_8.name());
        mail.setHeader("Auto-Submitted", "auto-generated");
        mail.setText(text(message), UTF_8.name());
        return mail;
    }

    private static String text(Message message) {
        StringJoiner lines = new StringJoiner("\n", "", "\n");
        lines.add(message.showTitle(Clip.NO_SYNTAX)).add("");
        message.showFacts(Clip.NO_SYNTAX).forEach((name, value) -> lines.add(name + ": " + value));
        lines.add("").add(message.linkLabel() + ": " + message.link());
        if (message.quote().hasText()) {
            lines.add("")
                    .add("The rest of this message is quoted. Sluice did not write it.")
                    .add("")
                    .add(message.quote().show(Message.MAX_QUOTE, Clip.NO_SYNTAX));
        }
        return lines.toString();
    }
}
