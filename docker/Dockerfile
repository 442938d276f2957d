# After `mvn package`, from the checkout's root: docker build -f docker/Dockerfile -t sluice .
# The base needs Java 17 or newer, and bash.
ARG BASE=eclipse-temurin:25-jre
FROM ${BASE}

COPY distribution/target/sluice/lib /opt/sluice/lib
COPY bin/sluice docker/entrypoint docker/healthcheck /opt/sluice/bin/
ENV PATH=/opt/sluice/bin:${PATH}
RUN sluice prepare && mkdir /data && chown 10001:0 /data && chmod 770 /data

# Native libraries are unpacked before they are loaded, and with a read-only root only /data takes them.
ENV SLUICE_CONFIG=/etc/sluice/sluice.yaml \
    SLUICE_LISTEN=0.0.0.0:8080 \
    SLUICE_OPS_LISTEN=0.0.0.0:9464 \
    SLUICE_DATA_DIR=/data \
    SLUICE_TMP_DIR=/data/tmp \
    SLUICE_LOG_FORMAT=json
USER 10001:0
WORKDIR /data
VOLUME /data
EXPOSE 8080 9464
HEALTHCHECK --interval=10s --timeout=3s --start-period=20s CMD ["healthcheck"]
ENTRYPOINT ["entrypoint"]
CMD ["serve"]
