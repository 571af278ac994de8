# BASE is a Debian or Ubuntu image whose release has meshoptimizer 0.18 or later.
ARG BASE=debian:bookworm-slim

FROM $BASE AS build
WORKDIR /noisetile
COPY config/make/install-packages.sh config/make/packages.mk config/make/
RUN sh config/make/install-packages.sh make && make -f config/make/packages.mk wasm-deps
COPY Makefile ./
COPY config config
COPY include include
COPY src src
# ISAS may leave out instruction sets, for a quicker build; see config/make/compile.mk.
ARG ISAS
RUN make wasm-module && make -j"$(nproc)" build/noisetile build/NOTICES ${ISAS:+"ISAS=$ISAS"} \
    CPPFLAGS='-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3' \
    CFLAGS='-O2 -fPIE -fstack-protector-strong -fstack-clash-protection' \
    LDFLAGS='-pie -s -Wl,-z,relro,-z,now,-z,noexecstack' \
    && cat build/wasm/noisetile.wasm.notices.txt >>build/NOTICES
# The packages of the libraries that it links, whose names differ from one release to the next.
RUN objdump -p build/noisetile | awk '$1 == "NEEDED" { print "*/" $2 }' | xargs dpkg -S \
    | grep -v ^diversion | cut -d: -f1 | sort -u >build/packages

FROM $BASE
COPY --from=build /noisetile/build/packages /tmp/
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive xargs -a /tmp/packages \
        apt-get install -y -qq --no-install-recommends \
    && rm -rf /var/lib/apt/lists/* /tmp/packages
COPY --from=build /noisetile/build/noisetile /usr/local/bin/
COPY --from=build /noisetile/build/NOTICES /usr/local/share/doc/noisetile/
USER 65532:65532
ENV NOISETILE_BIND=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["noisetile", "health"]
ENTRYPOINT ["noisetile"]
CMD ["serve"]
