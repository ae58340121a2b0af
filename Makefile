# Needs only Python 3.11 or later and make. Everything is installed into $(VENV).
# `make test-js` and `make app` need Node.js 20 or later, and `make app` needs LLVM's linker, lld.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
CHECK_PYTHON := import sys; sys.version_info >= (3, 11) or sys.exit( \
	"crokistats needs Python 3.11 or later, but this is Python %d.%d. " % sys.version_info[:2] \
	+ "Name a newer one, as in: make $(MAKECMDGOALS) PYTHON=python3.12")
DEMO := $(BIN)/crokistats heatmap "opp 15 @ 2:00" --player data/season.csv
INSTALL ?= wheel
SERVE ?=  # options, as in: make serve SERVE=--lan
BENCHMARKS ?= release speed waits toolkit playbook maps form study_memory scale widget serve app limits intervals search hands population value strategy advice simplicity review fitting board match_skill report homework club photos films camera_speed soak

.PHONY: demo lab serve app test test-js test-app test-slow fuzz lint notebooks check-notebooks check-install site bench pictures

demo: $(VENV)/installed-serve
	mkdir -p reports
	$(DEMO) --goal twenty --out reports/twenty.png
	$(DEMO) --goal takeout --out reports/takeout.png
	$(DEMO) --goal hide --out reports/hide.png
	$(BIN)/crokistats report --player data/season.csv --full --out reports/report.html
	@echo "Now open reports/report.html, and the maps beside it: twenty.png, takeout.png and hide.png."

lab: $(VENV)/installed-lab
	$(BIN)/crokistats lab

serve: $(VENV)/installed-serve
	$(BIN)/crokistats serve $(SERVE)

app: $(VENV)/installed-serve
	$(BIN)/python -m scripts.app

test: $(VENV)/installed-dev
	$(BIN)/pytest -n 2 --dist loadfile -m "not slow" --ignore tests/app

test-slow: $(VENV)/installed-dev
	$(BIN)/pytest -n 2 -m slow --ignore tests/app

# The app in Chromium and WebKit, and its engine beside the native one.
test-app: $(VENV)/installed-dev
	$(BIN)/pytest tests/app

# The pages' scripts: their format, their types and their unit tests. `npm run format` formats them.
test-js:
	npm ci
	npm run lint
	npm test

fuzz: $(VENV)/installed-dev
	CROKISTATS_FUZZ=long $(BIN)/pytest -n 2 -m hypothesis

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

notebooks: $(VENV)/installed-dev
	$(BIN)/python -m scripts.run_notebooks

check-notebooks: $(VENV)/installed-dev
	$(BIN)/python -m scripts.run_notebooks --check

check-install: $(VENV)/installed-dev
	$(BIN)/python -m scripts.check_install $(INSTALL)

# The pages are gathered with the files that they link to, so that a link is the same in the clone and on the site.
site: $(VENV)/installed-dev
	rm -rf build/manual
	mkdir -p build/manual/reports
	cp -R README.md CHANGELOG.md docs notebooks build/manual
	cp reports/example.pdf build/manual/reports
	$(BIN)/mkdocs build --strict

bench: $(VENV)/installed-dev
	status=0; for name in $(BENCHMARKS); do $(BIN)/python -m benchmarks.$$name || status=1; done; exit $$status

pictures: $(VENV)/installed-dev
	$(BIN)/python -m scripts.make_pictures
	$(BIN)/python -m scripts.phone_picture
	$(BIN)/crokistats report --player data/season.csv --out reports/example.pdf

# An environment that lacks pip, or whose Python is too old, is given $(PYTHON) instead.
ifneq ($(shell $(BIN)/python -c '$(CHECK_PYTHON); import pip; print("usable")' 2>/dev/null),usable)
.PHONY: $(BIN)/python
endif
$(BIN)/python:
	@$(PYTHON) -c '$(CHECK_PYTHON)'
	@test ! -f $(VENV)/pyvenv.cfg || rm -f $(BIN)/python $(BIN)/python3 $(VENV)/installed-*
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed-lab: pyproject.toml $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[lab,camera]"
	touch $@

$(VENV)/installed-serve: pyproject.toml $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[serve,camera]"
	touch $@

$(VENV)/installed-dev: pyproject.toml $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ $(VENV)/installed-lab $(VENV)/installed-serve
