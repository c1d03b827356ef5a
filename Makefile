# Every target sets up .venv by itself; only Python 3.11+ and pip are needed.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-bounds lint benchmark

demo: .venv/.has-core
	$(BIN)/netgrow demo

test: .venv/.has-test
	$(BIN)/pytest

test-bounds: .venv/.has-test
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest

lint: .venv/.has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/.has-benchmark
	$(BIN)/python benchmarks/run.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".$(if $(filter-out core,$*),[$*])"
	touch $@
