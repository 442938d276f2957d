package dev.sluice.server.notify;

import dev.sluice.core.http.Outbound;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;

/** The ways out. The TLS context is for SMTP, and trusts the same authorities as the HTTP client. */
public record Network(Outbound http, Supplier<SSLContext> tls) {}
