# Packhouse on PostgreSQL. Settings go in a file named .env beside this one: see docs/install.md.
name: packhouse

services:
  packhouse:
    build: ..
    restart: unless-stopped
    init: true
    stop_grace_period: 1m
    env_file: .env
    environment:
      DATABASE_URL: postgres://packhouse@postgres/packhouse
      # Given apart from the address, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}
    ports:
      - ${PUBLISH:-127.0.0.1:8080}:8080
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: packhouse
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because while it sets itself up the server already answers on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=packhouse]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
