PYTHON ?= python3
DATA ?= ../shared/data
BIN := .venv/bin
INSTALL := $(BIN)/pip install --constraint constraints.txt --editable

.PHONY: run test test-services lint

# Options for `onoma serve` go in ARGS: make run ARGS="--host 0.0.0.0"
run: .venv/has-site
	@exec $(BIN)/onoma serve $(ARGS)

test: .venv/has-dev
	$(BIN)/pytest $(ARGS)

# The site's tests again, on a PostgreSQL and a Redis that they start.
test-services: .venv/has-dev
	TEST_SERVICES=1 $(BIN)/pytest tests/site $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench-%: .venv/has-bench
	$(BIN)/python -m benchmarks.$* $(DATA) $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-site: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/has-dev .venv/has-bench: .venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) ".[$*]"
	@touch $@ .venv/has-site
