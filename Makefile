# The first Python that is new enough, unless PYTHON names one.
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
BIN := .venv/bin

.PHONY: run test test-slow lint lint-scripts bench

run: .venv/has-app
	$(BIN)/socroles $(ARGS)

test: .venv/has-tools
	$(BIN)/pytest --numprocesses=2 --dist=loadfile -m "not slow" $(ARGS)

test-slow: .venv/has-tools
	$(BIN)/pytest --numprocesses=2 --dist=loadfile -m slow $(ARGS)

lint: .venv/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lint-scripts:
	npx --yes @biomejs/biome@2 ci .

bench: .venv/has-tools
	$(BIN)/python -m benchmarks $(ARGS)

.venv/has-app: pyproject.toml
	@test -n "$(PYTHON)" || { echo "socroles needs Python 3.11 or later. Name one: make PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/has-tools: .venv/has-app
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@touch $@
