# docs/deployment.md says how to use this.
name: onoma

x-onoma: &onoma
  build: .
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgresql://onoma:${POSTGRES_PASSWORD:?Set it in .env}@postgres/onoma
    REDIS_URL: redis://redis:6379/0
    ONOMA_PUBLIC_URL: https://${ONOMA_DOMAIN:?Set it in .env}
  logging: &bounded
    driver: local

services:
  web:
    <<: *onoma
    command: [serve, --host, 0.0.0.0, --no-worker]
    # Holds the backup that an upgrade makes, and the recogniser once it is downloaded.
    volumes: [data:/data]
    depends_on:
      postgres: { condition: service_healthy }

  worker:
    <<: *onoma
    command: [worker]
    # Niceness counts only within a container. This is its equal, beside the others' 1024.
    cpu_shares: 36
    healthcheck: { disable: true }
    depends_on:
      web: { condition: service_healthy }
      redis: { condition: service_started }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: onoma
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, onoma]
      interval: 5s
    logging: *bounded

  redis:
    image: redis:7
    restart: unless-stopped
    # A lost message is sent again, so nothing needs saving.
    command: [redis-server, --save, ""]
    logging: *bounded

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      ONOMA_DOMAIN: ${ONOMA_DOMAIN}
      ONOMA_SITES: web:8000
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    logging: *bounded

volumes:
  certificates:
  data:
  postgres:
