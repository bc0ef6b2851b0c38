# One image for all the Airflow services of docker-compose.yaml.
FROM python:3.11-slim-bookworm

# Docker's default profile forbids the namespaces that Chromium's sandbox needs, so the container is its only sandbox.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends chromium chromium-driver fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/* \
    && echo 'export CHROMIUM_FLAGS="$CHROMIUM_FLAGS --no-sandbox"' > /etc/chromium.d/container

WORKDIR /opt/redian
COPY requirements-airflow.txt .
RUN pip install --no-cache-dir -r requirements-airflow.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

RUN useradd --create-home --uid 50000 airflow \
    && install --directory --owner airflow /var/lib/redian /var/lib/airflow /var/lib/airflow/logs
USER airflow
ENV AIRFLOW_HOME=/var/lib/airflow \
    AIRFLOW__CORE__DAGS_FOLDER=/opt/redian/dags \
    AIRFLOW__CORE__PLUGINS_FOLDER=/opt/redian/plugins \
    REDIAN_HOME=/var/lib/redian
