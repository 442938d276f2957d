# Sluice on PostgreSQL, with a collector, Prometheus and Grafana. See docs/deployment.md.
name: sluice

services:
  sluice:
    build: {context: .., dockerfile: docker/Dockerfile}
    read_only: true
    cap_drop: [ALL]
    stop_grace_period: 60s
    ports: ["127.0.0.1:8080:8080"]
    environment:
      DATABASE_URL: postgresql://sluice:${POSTGRES_PASSWORD:?}@postgres:5432/sluice
      SLUICE_KEY: ${SLUICE_KEY:?make one with openssl rand -base64 32}
      SLUICE_ADMIN: ${SLUICE_ADMIN:?your email address}
      OTEL_EXPORTER_OTLP_ENDPOINT: http://collector:4318
    volumes:
      - ./sluice.yaml:/etc/sluice/sluice.yaml:ro
      - sluice:/data
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: sluice
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 16}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck: {test: [CMD, pg_isready, -h, 127.0.0.1, -U, sluice], interval: 2s, retries: 30}

  collector:
    image: otel/opentelemetry-collector:0.120.0
    volumes: ["./collector.yaml:/etc/otelcol/config.yaml:ro"]

  prometheus:
    image: prom/prometheus:v3.2.1
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ./alerts.yaml:/etc/prometheus/alerts.yaml:ro

  grafana:
    image: grafana/grafana:11.5.2
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/sluice.yaml:ro
      - ./grafana/provider.yaml:/etc/grafana/provisioning/dashboards/sluice.yaml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/sluice.json:ro

volumes:
  sluice:
  postgres:
