# PostgreSQL has no network here. Trey reaches it through a socket in a volume that only these
# two containers mount, so there is no database password to make up or to leak.
services:
  trey:
    build: .
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    environment:
      DATABASE_URL: postgresql://trey@/trey?host=/var/run/postgresql
      TREY_ADMIN_PASSWORD: ${TREY_ADMIN_PASSWORD:-}
      # From the file .env, which is in neither the repository nor the image.
      TREY_DICE_KEY: ${TREY_DICE_KEY:-}
      TREY_METRICS_TOKEN: ${TREY_METRICS_TOKEN:-}
      TREY_PUBLIC_URL: ${TREY_PUBLIC_URL:-}
      TREY_TRUSTED_PROXIES: ${TREY_TRUSTED_PROXIES:-}
      TREY_WORKERS: ${TREY_WORKERS:-}
    ports:
      - 127.0.0.1:${TREY_PORT:-8000}:8000
    volumes:
      - data:/data
      - socket:/var/run/postgresql
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz")
      interval: 10s
      timeout: 5s
      start_period: 60s

  database:
    image: postgres:17
    restart: unless-stopped
    network_mode: none
    # A failed statement, or the row that it failed on, may hold a match's secret.
    command: postgres -c log_min_error_statement=panic -c log_error_verbosity=terse
    shm_size: 256m
    environment:
      POSTGRES_USER: trey
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - database:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, trey]
      interval: 5s
      timeout: 5s
      start_period: 30s

volumes:
  data:
  database:
  socket:
