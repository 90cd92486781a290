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
      # Each is passed on if the file .env, or the shell, sets it. The image keeps its own address,
      # port and folders. `env_file` would be shorter, but before Compose 2.24 it needs the file.
      TREY_ADMIN_PASSWORD:
      TREY_CLIENT_TIMEOUT:
      TREY_DATABASE_POOL:
      TREY_DATABASE_TIMEOUT:
      TREY_DICE_KEY:
      TREY_IDLE_SECONDS:
      TREY_JOBS:
      TREY_LISTEN_URL:
      TREY_LOCKOUT_FAILURES:
      TREY_LOCKOUT_SECONDS:
      TREY_LOG_LEVEL:
      TREY_MAX_EVENTS:
      TREY_MAX_GUESTS:
      TREY_MAX_OPEN_MATCHES:
      TREY_MAX_STREAMS:
      TREY_METRICS_TOKEN:
      TREY_PREPARED_STATEMENTS:
      TREY_PUBLIC_URL:
      TREY_RATE_ACCOUNT:
      TREY_RATE_ANONYMOUS:
      TREY_RATE_BAD_TOKENS:
      TREY_RATE_DRAWS:
      TREY_RATE_LIMITS:
      TREY_RATE_LOGINS:
      TREY_RATE_PAGES:
      TREY_RATE_SIGN_UPS:
      TREY_RATE_WEBHOOK_SENDS:
      TREY_RATE_WINDOWS:
      TREY_RATE_WRONG_CODES:
      TREY_RATE_WRONG_CODES_BY_ADDRESS:
      TREY_REDIS_URL:
      TREY_SECRET_KEY:
      TREY_TRUSTED_PROXIES:
      TREY_WEBHOOKS:
      TREY_WEBHOOK_BACKLOG:
      TREY_WEBHOOK_NETWORKS:
      TREY_WEBHOOK_TIMEOUT:
      TREY_WORKERS:
      TREY_WORKER_CONNECTIONS:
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
