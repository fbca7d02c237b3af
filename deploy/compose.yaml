name: novaberg

x-settings: &settings
  NOVABERG_NATS_URL: nats://novaberg:${NATS_PASSWORD:?run ./secrets.sh > .env}@nats:4222
  NOVABERG_METRICS_TOKEN: ${NOVABERG_METRICS_TOKEN:?}
  # These are passed on if they are set.
  NOVABERG_PUBLIC_URL:
  NOVABERG_LLM:
  NOVABERG_MODEL:
  NOVABERG_LLM_API_KEY:
  NOVABERG_LLM_READS:
  NOVABERG_MODEL_TIMEOUT:
  NOVABERG_CONTEXT_TOKENS:
  NOVABERG_CHARACTERS:
  NOVABERG_OTLP_ENDPOINT:
  NOVABERG_TRACE_DAYS:

x-service: &service
  image: novaberg
  pull_policy: never
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  depends_on:
    migrate: {condition: service_completed_successfully}

services:
  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    # The detail of an error quotes the row, and so what a user said. The last two settings let
    # forgotten words leave the files.
    command: >-
      -c max_connections=200 -c log_error_verbosity=terse -c log_min_error_statement=panic
      -c wal_recycle=off -c novaberg.scrub=on
    environment:
      POSTGRES_DB: novaberg
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql]
    healthcheck: {test: pg_isready -h 127.0.0.1 -U postgres, interval: 5s, retries: 24}

  nats:
    image: nats:2.10-alpine
    restart: unless-stopped
    command: [--config, /etc/nats/novaberg.conf, --user, novaberg, --pass, "${NATS_PASSWORD:?}"]
    volumes: [nats:/data, ./nats.conf:/etc/nats/novaberg.conf:ro]
    healthcheck: {test: "wget -q -O- http://127.0.0.1:8222/healthz", interval: 5s, retries: 24}

  # Only this container and the next have the owner's password. It also runs `rebuild`, `export` and `erase`.
  migrate:
    image: novaberg
    pull_policy: build
    build: {context: .., dockerfile: deploy/Dockerfile}
    command: [migrate, --roles]
    healthcheck: {disable: true}
    depends_on:
      postgres: {condition: service_healthy}
      nats: {condition: service_healthy}
    environment:
      <<: *settings
      NOVABERG_DATABASE_URL: postgresql://postgres:${POSTGRES_PASSWORD:?}@postgres/novaberg
      NOVABERG_PASSWORD_GATEWAY: ${NOVABERG_PASSWORD_GATEWAY:?}
      NOVABERG_PASSWORD_PERCEPTION: ${NOVABERG_PASSWORD_PERCEPTION:?}
      NOVABERG_PASSWORD_EI_CALC: ${NOVABERG_PASSWORD_EI_CALC:?}
      NOVABERG_PASSWORD_SACHLAGE: ${NOVABERG_PASSWORD_SACHLAGE:?}
      NOVABERG_PASSWORD_FAKTEN: ${NOVABERG_PASSWORD_FAKTEN:?}
      NOVABERG_PASSWORD_TIMELINE: ${NOVABERG_PASSWORD_TIMELINE:?}
      NOVABERG_PASSWORD_GEDAECHTNIS: ${NOVABERG_PASSWORD_GEDAECHTNIS:?}
      NOVABERG_PASSWORD_AUFTRAEGE: ${NOVABERG_PASSWORD_AUFTRAEGE:?}
      NOVABERG_PASSWORD_RESPONDER: ${NOVABERG_PASSWORD_RESPONDER:?}

  # It also exports and erases for the page Konto.
  compact:
    <<: *service
    command: [compact, --watch]
    healthcheck: {disable: true}
    environment:
      <<: *settings
      NOVABERG_DATABASE_URL: postgresql://postgres:${POSTGRES_PASSWORD:?}@postgres/novaberg

  gateway:
    <<: *service
    command: [run, gateway]
    ports: ["127.0.0.1:8420:8420"]
    environment:
      <<: *settings
      NOVABERG_DATABASE_URL: postgresql://novaberg_gateway@postgres/novaberg
      PGPASSWORD: ${NOVABERG_PASSWORD_GATEWAY:?}

  perception:
    <<: *service
    command: [run, perception]
    environment:
      <<: *settings
      NOVABERG_DATABASE_URL: postgresql://novaberg_perception@postgres/novaberg
      PGPASSWORD: ${NOVABERG_PASSWORD_PERCEPTION:?}

  ei_calc:
    <<: *service
    command: [run, ei_calc]
    environment:
      <<: *settings
      NOVABERG_DATABASE_URL: postgresql://novaberg_ei_calc@postgres/novaberg
      PGPASSWORD: ${NOVABERG_PASSWORD_EI_CALC:?}

  sachlage:
    <<: *service
    command: [run, sachlage]
    environment:
      <<: *settings
      NOVABERG_DATABASE_URL: postgresql://novaberg_sachlage@postgres/novaberg
      PGPASSWORD: ${NOVABERG_PASSWORD_SACHLAGE:?}

  fakten:
    <<: *service
    command: [run, fakten]
    environment:
      <<: *settings
      NOVABERG_DATABASE_URL: postgresql://novaberg_fakten@postgres/novaberg
      PGPASSWORD: ${NOVABERG_PASSWORD_FAKTEN:?}

  timeline:
    <<: *service
    command: [run, timeline]
    environment:
      <<: *settings
      NOVABERG_DATABASE_URL: postgresql://novaberg_timeline@postgres/novaberg
      PGPASSWORD: ${NOVABERG_PASSWORD_TIMELINE:?}

  gedaechtnis:
    <<: *service
    command: [run, gedaechtnis]
    environment:
      <<: *settings
      NOVABERG_DATABASE_URL: postgresql://novaberg_gedaechtnis@postgres/novaberg
      PGPASSWORD: ${NOVABERG_PASSWORD_GEDAECHTNIS:?}

  auftraege:
    <<: *service
    command: [run, auftraege]
    environment:
      <<: *settings
      NOVABERG_DATABASE_URL: postgresql://novaberg_auftraege@postgres/novaberg
      PGPASSWORD: ${NOVABERG_PASSWORD_AUFTRAEGE:?}

  responder:
    <<: *service
    command: [run, responder]
    environment:
      <<: *settings
      NOVABERG_DATABASE_URL: postgresql://novaberg_responder@postgres/novaberg
      PGPASSWORD: ${NOVABERG_PASSWORD_RESPONDER:?}

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    secrets: [metrics_token]
    volumes: [prometheus:/prometheus, ./prometheus.yml:/etc/prometheus/prometheus.yml:ro]

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
    volumes:
      - grafana:/var/lib/grafana
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro

secrets:
  metrics_token: {environment: NOVABERG_METRICS_TOKEN}

volumes:
  postgres:
  nats:
  prometheus:
  grafana:
