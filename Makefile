PYTHON ?= python3
DATA ?= ../shared/data
BIN := .venv/bin
# Asking for CUDA installs again, since it takes another build of PyTorch.
HAS := .venv/has$(findstring cuda,$(ONOMA_DEVICE))

PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: run install test test-services test-platforms test-oldest lint

# Options for `onoma serve` go in ARGS: make run ARGS="--host 0.0.0.0"
run: $(HAS)-site
	@exec $(BIN)/onoma serve $(ARGS)

install: $(HAS)-site

test: $(HAS)-dev
	$(PYTEST) $(ARGS)

# The site's tests again, on a PostgreSQL and a Redis that they start.
test-services: $(HAS)-dev
	TEST_SERVICES=1 $(PYTEST) tests/site $(ARGS)

# Whether there are wheels for every system and Python that the README names.
test-platforms: $(HAS)-dev
	$(BIN)/pytest tests/platforms.py $(ARGS)

# The tests with each dependency at its lower bound, laid over .venv. PyTorch stays as it is.
test-oldest: $(HAS)-dev
	rm -rf .venv/oldest
	$(BIN)/uv pip compile --quiet pyproject.toml --resolution lowest-direct --only-binary :all: \
		--no-annotate | grep -Ev '^(torch|triton|nvidia-|cuda-)' > .venv/oldest.txt
	$(BIN)/uv pip install --quiet --no-deps --target .venv/oldest --requirement .venv/oldest.txt
	PYTHONPATH=$(CURDIR)/.venv/oldest NUMBA_CACHE_DIR=$(CURDIR)/.venv/oldest/compiled \
		PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 $(BIN)/pytest -p pytest_django.plugin $(ARGS)

lint: $(HAS)-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench-%: $(HAS)-bench
	$(BIN)/python -m benchmarks.$* $(DATA) $(ARGS)

$(HAS)-site: pyproject.toml constraints.txt
	$(PYTHON) install.py
	@touch $@

$(HAS)-dev $(HAS)-bench: $(HAS)-%: pyproject.toml constraints.txt
	$(PYTHON) install.py $*
	@touch $@ $(HAS)-site
