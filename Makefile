# Each target creates .venv and installs only what it needs into it.
PYTHON ?= python3
VENV ?= .venv
PORT ?= 8080
BIN := $(VENV)/bin
INSTALL ?= $(BIN)/pip install --quiet --disable-pip-version-check
# The tests fill the cores by themselves, so a build's helpers and a library's idle threads would only take from them.
# A test that is about workers asks for them in its settings.
PYTEST := LOKY_MAX_CPU_COUNT=1 OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/pytest

.PHONY: help install install-dev demo airflow lint test test-slow test-airflow test-bi docs pins

help:  ## List the targets
	@awk -F':.*## ' '/^[a-z.-]+:.*## / { printf "  make %-14s%s\n", $$1, $$2 }' Makefile

install: $(VENV)/requirements.installed  ## Install the redian command into .venv

install-dev: $(VENV)/requirements-dev.installed $(VENV)/requirements-airflow.installed $(VENV)/duckdb-1.1  ## Install all that the checks and tests need

demo: install  ## Crawl the invented demo sites and print their hot topics
	$(BIN)/redian run --demo

airflow: $(VENV)/requirements-airflow.installed  ## Run a local Airflow on PORT; with DEMO=1, on the demo sites
	$(BIN)/python scripts/local_airflow.py --port $(PORT) $(if $(filter-out 0,$(DEMO)),--demo)

lint: $(VENV)/requirements-dev.installed  ## Check style, layers and types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

test: $(VENV)/requirements-dev.installed  ## Run the quick tests
	$(PYTEST) -n auto --maxprocesses 4 -m "not slow and not airflow"

test-slow: $(VENV)/requirements-dev.installed $(VENV)/duckdb-1.1  ## Run the tests that build many times, start programs or score a data set
	$(PYTEST) -n 3 -m "slow and not airflow and not bi" --durations 10

test-airflow: $(VENV)/requirements-dev.installed $(VENV)/requirements-airflow.installed  ## Run the tests that start Airflow
	$(PYTEST) -n 2 -m airflow --durations 10 tests/airflow

test-bi: $(VENV)/requirements-dev.installed $(VENV)/superset.ready $(VENV)/frames.ready  ## Try Superset, Spark (needs Java 17) and Polars
	$(BIN)/pytest -m bi

docs: install  ## Rewrite the generated parts of docs/
	$(BIN)/python scripts/write_docs.py

.env:  ## Make up the passwords and keys that docker-compose.yaml asks for
	@umask 077; for name in POSTGRES_PASSWORD REDIS_PASSWORD JWT_SECRET API_SECRET_KEY FERNET_KEY; do \
		$(PYTHON) -c "import secrets; print('$$name=' + secrets.token_urlsafe(32) + '=')"; \
	done > $@

# One resolution serves all three files, so that they can share a virtual environment.
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-annotate --no-header

pins:  ## Bring requirements*.txt in line with pyproject.toml (needs uv)
	$(COMPILE) --extra celery -o requirements-airflow.txt
	$(COMPILE) --extra dev -c requirements-airflow.txt -o requirements-dev.txt
	$(COMPILE) -c requirements-airflow.txt -o requirements.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "redian needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

# The oldest client that the published database must open in.
$(VENV)/duckdb-1.1: | $(BIN)/pip
	$(INSTALL) --target $@ duckdb==1.1.3

# Their dependencies conflict with ours, so each has a virtual environment of its own.
$(VENV)/%.ready: tests/presentation/bi/%.txt | $(BIN)/pip
	$(PYTHON) -m venv $(VENV)/$*
	$(VENV)/$*/bin/pip install --quiet --disable-pip-version-check -r $<
	@touch $@

$(VENV)/%.installed: %.txt pyproject.toml | $(BIN)/pip
	$(INSTALL) -r $< -e .
	@touch $@
