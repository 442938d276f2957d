package dev.sluice.benchmarks;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** The yardstick: one process that relays over kept-alive connections, checks nothing and logs nothing. */
final class Nginx {
    private static final String CONFIGURATION = """
            daemon off;
            master_process off;
            pid nginx.pid;
            events { worker_connections 1024; }
            http {
              access_log off;
              keepalive_requests 1000000000;
              client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
              uwsgi_temp_path temp; scgi_temp_path temp;
              upstream snowflake { server %s; keepalive 128; keepalive_requests 1000000000; }
              server {
                listen 127.0.0.1:%d;
                location = /ready { return 200; }
                location / {
                  proxy_pass %s://snowflake;
                  proxy_ssl_protocols TLSv1.3;
                  proxy_http_version 1.1;
                  proxy_set_header Connection "";
                  # Large results stay in memory, and move in large pieces.
                  proxy_buffers 8 64k;
                  proxy_max_temp_file_size 0;
                }
              }
            }
            """;

    private Nginx() {}

    static Proxy start(Path directory, URI upstream) throws Exception {
        int port = Loopback.freePort();
        Path file = Files.writeString(
                directory.resolve("nginx.conf"),
                CONFIGURATION.formatted(upstream.getAuthority(), port, upstream.getScheme()));
        return new Proxy(
                Loopback.url(port, Upstream.MCP_PATH),
                directory.resolve("nginx.log"),
                () -> Clients.isUp(Loopback.url(port, "/ready")),
                "nginx",
                "-e",
                "stderr",
                "-p",
                directory.toString(),
                "-c",
                file.toString());
    }
}
