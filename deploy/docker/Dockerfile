# From the top of the checkout: docker build -t ttyscape -f deploy/docker/Dockerfile .
ARG BASE=debian:bookworm-slim
ARG MICROMAMBA=mambaorg/micromamba:latest

FROM $MICROMAMBA AS micromamba

FROM $BASE AS build
WORKDIR /source
COPY deploy/install-packages deploy/packages.txt deploy/
RUN deploy/install-packages build deb image
# Debian's own tools are too old. This GCC is pointed at Debian's headers and libraries.
COPY --from=micromamba /bin/micromamba /usr/local/bin/
RUN micromamba create -qy -p /tools -c conda-forge cmake=4.4 nodejs=26 \
        "gcc_impl_linux-$(uname -m | sed s/x86_//)=16" \
    && system=$(uname -m)-linux-gnu \
    && printf '#!/bin/sh\nexec %s --sysroot=/ -B/usr/lib/%s -idirafter /usr/include/%s "$@"\n' \
        /tools/bin/*-gnu-gcc "$system" "$system" >/usr/local/bin/cc \
    && chmod +x /usr/local/bin/cc \
    && ln -s /tools/bin/cmake /tools/bin/node /tools/bin/npm /usr/local/bin/
COPY . .
# For a mirror of the npm registry. Without xterm.js the package, and so the image, is not made.
ARG npm_config_registry
ENV NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt
RUN cmake -S . -B /build && cmake --build /build --parallel "$(nproc)" --target package \
    && mkdir /package && cp /build/ttyscape_*.deb /package/

# The package knows which libraries it needs.
FROM $BASE
COPY --from=build /package /package
RUN apt-get update -q \
    && DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends /package/*.deb \
    && apt-get clean && rm -rf /package /var/lib/apt/lists/* \
    && useradd --uid 10023 --home-dir /var/lib/ttyscape --shell /usr/sbin/nologin ttyscape \
    && install -d -o ttyscape -g ttyscape -m 0700 /var/lib/ttyscape

# The metrics are on the container's own loopback, for the health check.
ENV TTYSCAPE_PUBLIC=yes TTYSCAPE_METRICS=9323 TTYSCAPE_STATE_DIR=/var/lib/ttyscape
USER 10023
VOLUME /var/lib/ttyscape
EXPOSE 2323 2222 8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=5s CMD ["bash", "-c", \
    "exec 3<>/dev/tcp/127.0.0.1/${TTYSCAPE_METRICS##*:} && printf 'GET /healthz HTTP/1.0\\r\\n\\r\\n' >&3 && grep -qx ok <&3"]
ENTRYPOINT ["ttyscape"]
CMD ["serve"]
