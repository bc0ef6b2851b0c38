# Airflow with Celery workers. `make .env` makes up the passwords and keys; see docs/airflow.md.
name: redian

x-airflow: &airflow
  build: .
  init: true
  restart: unless-stopped
  env_file: # Whatever else you put there, such as the DING_URL of a subscription, reaches every service.
    - {path: "${ENV_FILE_PATH:-.env}", required: false}
  environment:
    AIRFLOW__API__SECRET_KEY: ${API_SECRET_KEY:?run make .env}
    AIRFLOW__API_AUTH__JWT_SECRET: ${JWT_SECRET:?run make .env}
    AIRFLOW__CELERY__BROKER_URL: redis://:${REDIS_PASSWORD:?run make .env}@redis:6379/0
    AIRFLOW__CELERY__EXTRA_CELERY_CONFIG: '{"imports": ["redian.airflow.preload"]}' # So that tasks start quickly.
    AIRFLOW__CELERY__WORKER_CONCURRENCY: "4"
    AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://api-server:8080/execution/
    AIRFLOW__CORE__EXECUTOR: CeleryExecutor
    AIRFLOW__CORE__FERNET_KEY: ${FERNET_KEY:?run make .env}
    AIRFLOW__CORE__LOAD_EXAMPLES: "false"
    AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: postgresql+psycopg2://airflow:${POSTGRES_PASSWORD:?run make .env}@postgres:5432/airflow
    # More tasks are queued than the workers have slots for, and Airflow fails one that has waited this long three times.
    AIRFLOW__SCHEDULER__TASK_QUEUED_TIMEOUT: "21600"
    # With REDIAN_BUCKET=s3://BUCKET/PREFIX in .env, the home is there. Those without a value pass through if set.
    REDIAN_HOME: ${REDIAN_BUCKET:-/var/lib/redian}
    REDIAN_CREATE_HEADER:
    AWS_ACCESS_KEY_ID:
    AWS_SECRET_ACCESS_KEY:
    AWS_SESSION_TOKEN:
    AWS_REGION:
    AWS_ENDPOINT_URL:
    AWS_VIRTUAL_HOSTED_STYLE_REQUEST:
  volumes:
    - home:/var/lib/redian # Unused if the home is in a bucket.
    - logs:/var/lib/airflow/logs # Shared, so that no service has to serve its logs.
  depends_on:
    init: {condition: service_completed_successfully}

x-healthcheck: &healthcheck {interval: 60s, timeout: 30s, retries: 5, start_period: 60s}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: airflow
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run make .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, airflow]
      interval: 5s
      retries: 20

  redis:
    image: redis:7.2
    restart: unless-stopped
    # The queue must outlive the container: Airflow would wait out its whole timeout for a queued task that Redis lost.
    command: [redis-server, --requirepass, "${REDIS_PASSWORD:?run make .env}", --appendonly, "yes", --appendfsync, always]
    volumes: [redis:/data]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run make .env}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      retries: 20

  init:
    <<: *airflow
    restart: "no"
    command: [sh, -c, "airflow db migrate && airflow pools set browsers ${BROWSERS:-2} 'Crawls that start Chrome'"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}

  api-server:
    <<: *airflow
    command: [airflow, api-server]
    ports: ["${AIRFLOW_ADDRESS:-127.0.0.1:8080}:8080"]
    healthcheck:
      <<: *healthcheck
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/api/v2/version')"]

  dag-processor:
    <<: *airflow
    command: [airflow, dag-processor]
    healthcheck:
      <<: *healthcheck
      test: [CMD, airflow, jobs, check, --job-type, DagProcessorJob, --local]

  scheduler:
    <<: *airflow
    command: [airflow, scheduler, --skip-serve-logs]
    healthcheck:
      <<: *healthcheck
      test: [CMD, airflow, jobs, check, --job-type, SchedulerJob, --local]

  worker:
    <<: *airflow
    command: [airflow, celery, worker, --skip-serve-logs]
    shm_size: 1gb # Chromium's pages do not fit in Docker's default.
    deploy: {replicas: 2}
    depends_on: # A task reports to the API server, and fails if that is not up yet.
      api-server: {condition: service_healthy}
    healthcheck:
      <<: *healthcheck
      test:
        - CMD-SHELL
        - celery --app airflow.providers.celery.executors.celery_executor.app inspect ping -d "celery@$$(hostname)"

volumes:
  # To read the tables from another container, mount all of this, as `home:/redian:ro`, and open /redian/published/ or
  # /redian/redian.duckdb. A mount of either alone stays on the edition that it started with. See docs/bi.md.
  home:
  logs:
  postgres:
  redis:
