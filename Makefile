PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
GENERATORS := $(VENV)/generators
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile -c constraints.txt
NODE_BIN := node_modules/.bin
SCHEMA_TYPES := node_modules/.cache/trey/schema.d.ts
TEST_PROGRAMS := postgres pgbouncer chromium firefox redis-server nginx openssl node npm pdftotext docker-compose git curl ps

# Nothing is compiled as it is installed, so without this every process would compile it all again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-installs test-clients check schema release bench postgres test-programs
.PHONY: check-lint check-format check-imports check-migrations check-types check-js format-js

run: postgres $(VENV)/.run
	@exec $(BIN)/trey serve

test: test-programs $(VENV)/.develop
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

test-installs: test-programs $(VENV)/.develop
	$(BIN)/pytest -m installs tests/config/test_installs.py

test-clients: $(VENV)/.develop $(GENERATORS)/.installed
	@scripts/install-missing postgres java
	$(BIN)/pytest -m clients tests/clients

check: check-lint check-format check-imports check-migrations check-types check-js

check-lint: $(VENV)/.develop
	$(BIN)/ruff check .

check-format: $(VENV)/.develop
	$(BIN)/ruff format --check .

check-imports: $(VENV)/.develop
	$(BIN)/lint-imports

check-migrations: $(VENV)/.develop
	$(BIN)/trey makemigrations --check --dry-run

check-types: $(VENV)/.develop
	$(BIN)/mypy

check-js: $(SCHEMA_TYPES)
	$(NODE_BIN)/biome check --error-on-warnings
	$(NODE_BIN)/tsc

format-js: node_modules/.installed
	$(NODE_BIN)/biome check --write

schema: $(VENV)/.develop
	DJANGO_SETTINGS_MODULE=config.settings $(BIN)/python -m tests.promises.breaks

release: postgres $(VENV)/.develop
	DJANGO_SETTINGS_MODULE=config.settings $(BIN)/python -m tests.promises.releases $(NAME)

bench: postgres $(VENV)/.develop
	$(BIN)/python -m benchmarks $(ARGS)

postgres:
	@[ -n "$$DATABASE_URL" ] || scripts/install-missing postgres

test-programs:
	@scripts/install-missing $(TEST_PROGRAMS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Trey needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || scripts/install-missing python3-venv
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Trey into $(VENV)."
	@$(INSTALL) --editable .
	@touch $@

$(VENV)/.develop: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Trey and its test tools into $(VENV)."
	@$(INSTALL) --editable '.[test,check]'
	@touch $@ $(VENV)/.run

$(GENERATORS)/.installed: tests/clients/requirements.txt | $(BIN)/pip
	@echo "Installing the client generators into $(GENERATORS)."
	@$(PYTHON) -m venv --without-pip $(GENERATORS)
	@$(BIN)/python -m pip --python $(GENERATORS)/bin/python install --quiet --disable-pip-version-check --no-compile -r $<
	@touch $@

node_modules/.installed: package.json package-lock.json
	@scripts/install-missing node npm
	@echo "Installing the JavaScript checks into node_modules."
	@npm ci --prefer-offline --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

# A field that has a default may be left out of a request, so it must not become required.
$(SCHEMA_TYPES): docs/openapi.json node_modules/.installed
	$(NODE_BIN)/openapi-typescript $< --default-non-nullable=false --output $@
