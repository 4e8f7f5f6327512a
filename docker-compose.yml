# docs/hosting.md explains this file. It needs two secrets, in the environment or in .env:
#   (umask 077; printf 'TATAMI_SECRET_KEY=%s\nPOSTGRES_PASSWORD=%s\n' $(openssl rand -hex 32) $(openssl rand -hex 32) > .env)
#   docker compose up -d --scale web=2 --scale worker=2
name: tatami

x-tatami: &tatami
  build: .
  # Further TATAMI_* settings.
  env_file: [{path: .env, required: false}]
  environment:
    DATABASE_URL: postgresql://tatami@postgres:5432/tatami
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it to a long random text}
    CELERY_BROKER_URL: redis://redis:6379/0
    TATAMI_SECRET_KEY: ${TATAMI_SECRET_KEY:?set it to 50 or more random characters}
    TATAMI_TRUSTED_PROXIES: ${TATAMI_TRUSTED_PROXIES:-1}
    TATAMI_HEARTBEAT_URL: ${TATAMI_HEARTBEAT_URL:-http://proxy:8080}
    TATAMI_HEALTH_FILE: /tmp/alive
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &logging
    driver: local

x-service: &service
  <<: *tatami
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}
  healthcheck:
    test: [CMD, sh, -c, 'find "$$TATAMI_HEALTH_FILE" -mmin -1 | grep -q .']
    interval: 10s
    start_period: 30s

services:
  postgres:
    image: postgres:17
    # The last two keep users' data, which an error's statement and details hold, out of the log.
    command: [postgres, --max_connections=200, --shared_buffers=256MB, --jit=off,
              --log_min_error_statement=panic, --log_error_verbosity=terse]
    environment:
      POSTGRES_USER: tatami
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to a long random text}
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 256mb
    restart: unless-stopped
    stop_grace_period: 60s
    logging: *logging
    healthcheck:
      # Over TCP, which the image does not open until it has created the database.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tatami]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:7
    # It holds only wake-ups, which the scheduler sends again, so it keeps nothing on disk.
    command: [redis-server, --port, "6379", --save, "", --appendonly, "no", --maxmemory, 256mb, --maxmemory-policy, allkeys-lru]
    restart: unless-stopped
    logging: *logging
    healthcheck:
      test: [CMD, redis-cli, -p, "6379", ping]
      interval: 5s

  migrate:
    <<: *tatami
    command: [tatami, migrate]
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *service
    command: [tatami, web, --host, 0.0.0.0, --port, "8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
      interval: 10s
      start_period: 30s

  worker:
    <<: *service
    command: [tatami, worker, --queue, quick]

  search-worker:
    <<: *service
    command: [tatami, worker, --queue, search]
    cpu_shares: 256

  webhook-worker:
    <<: *service
    command: [tatami, worker, --queue, webhooks]

  scheduler:
    <<: *service
    command: [tatami, sweeper]

  proxy:
    image: nginx:1.28
    ports: ["${TATAMI_LISTEN:-127.0.0.1:8000}:8080"]
    command: [nginx, -c, /etc/tatami/nginx.conf, -g, "daemon off;"]
    volumes: ["./deploy/nginx:/etc/tatami:ro"]
    ulimits: {nofile: 65536}
    restart: unless-stopped
    logging: *logging
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/healthz"]
      interval: 10s

volumes:
  postgres:
