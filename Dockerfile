FROM python:3.13-slim-trixie AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/trey \
    && /opt/trey/bin/pip install --no-cache-dir --only-binary :all: --constraint constraints.txt .

FROM python:3.13-slim-trixie
# For `trey backup` and `trey restore`. It serves PostgreSQL 14 to 17.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data --shell /usr/sbin/nologin trey \
    && install --directory --owner trey --group trey --mode 0700 /data
COPY --from=build /opt/trey /opt/trey
ENV PATH=/opt/trey/bin:$PATH TREY_DATA_DIR=/data TREY_HOST=0.0.0.0
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["trey", "serve"]
