# Needs only Python 3.11 or later and make. Everything is installed into $(VENV).
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
DEMO := $(BIN)/crokistats heatmap "opp 15 @ 2:00" --player data/club-night.csv --name "Sample A"

.PHONY: demo test lint bench pictures

demo: $(VENV)/installed
	mkdir -p reports
	$(DEMO) --goal twenty --out reports/twenty.png
	$(DEMO) --goal takeout --out reports/takeout.png
	$(DEMO) --goal hide --out reports/hide.png

test: $(VENV)/installed-dev
	$(BIN)/pytest

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.waits
	$(BIN)/python -m benchmarks.intervals
	$(BIN)/python -m benchmarks.search
	$(BIN)/python -m benchmarks.strategy

pictures: $(VENV)/installed
	$(BIN)/python -m scripts.make_pictures

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ $(VENV)/installed
