# `make demo` and `make test` set up all that they need inside this folder.
PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile
VIEWER_SOURCES := $(shell find web/viewer web/studio -type f) $(wildcard web/*.mjs) \
	web/package-lock.json src/seedscape/basics/looks.json

.PHONY: demo test test-studio test-engines test-lowest check browser benchmark gallery lock

demo: .venv/installed
	$(BIN)/seedscape demo -o demo

test: check browser
	$(PYTEST)

test-studio: browser
	$(PYTEST) tests/studio

test-engines: browser web/node_modules/.installed
	$(BIN)/python tools/get_godot.py
	$(BIN)/python tools/get_tiled.py
	$(PYTEST) tests/engines

test-lowest: .venv/installed
	$(INSTALL) uv
	$(BIN)/python tools/lowest_check.py

check: .venv/installed .venv/checkers web/node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd web && $(BIN)/npm run --silent check

browser: .venv/checkers
	$(BIN)/python tools/get_browser.py

benchmark: .venv/installed .venv/checkers benchmarks/node_modules/.installed
	$(INSTALL) -e '.[benchmark]'
	$(BIN)/python benchmarks/run.py

gallery: .venv/installed browser
	$(BIN)/python tools/gallery.py

lock: .venv/checkers
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras \
		--no-header --no-annotate pyproject.toml -o constraints.txt

.venv/bin/python:
	$(PYTHON) -m venv .venv

# Installing also bundles the viewer.
.venv/installed: pyproject.toml constraints.txt $(VIEWER_SOURCES) | .venv/bin/python
	$(INSTALL) -e .
	touch $@

.venv/checkers: pyproject.toml constraints.txt | .venv/installed
	$(INSTALL) -e '.[dev]'
	touch $@

%/node_modules/.installed: %/package-lock.json | .venv/checkers
	cd $* && $(BIN)/npm ci --ignore-scripts --no-audit --no-fund
	touch $@
