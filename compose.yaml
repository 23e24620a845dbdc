# Put POSTGRES_PASSWORD, of letters and digits, and any of docs/settings.md in a file called .env.
x-service: &service
  restart: unless-stopped
  logging:
    driver: local  # which rotates, unlike the default

x-app: &app
  <<: *service
  build: .
  env_file: .env
  environment:
    DATABASE_URL: postgres://reliability:${POSTGRES_PASSWORD:?set it in .env}@postgres/reliability
    CELERY_BROKER_URL: redis://redis:6379/0
  volumes:
    - home:/data  # the secret, uploads and models, which all of them share
  # With one name and one home, each sees at once by the file locks that another has died.
  hostname: reliability
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  web:
    <<: *app
    command: reliability serve --host 0.0.0.0 --no-worker
    ports:
      - 127.0.0.1:8000:8000  # only for a proxy on this machine: others could forge its headers
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      timeout: 15s
      start_period: 2m

  worker:
    <<: *app
    command: celery --app reliability.celery --quiet worker
    depends_on:
      web: { condition: service_healthy }  # it makes and upgrades the tables

  timer:
    <<: *app
    command: reliability timer
    depends_on:
      web: { condition: service_healthy }

  postgres:
    <<: *service
    image: postgres:17
    shm_size: 256mb  # parallel queries need more than the default
    environment:
      POSTGRES_USER: reliability
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username reliability
      interval: 5s

  redis:
    <<: *service
    image: redis:8
    command: [redis-server, --save, ""]  # a message only wakes a worker, so none need be kept
    healthcheck:
      test: redis-cli ping
      interval: 5s

volumes:
  home:
  database:
