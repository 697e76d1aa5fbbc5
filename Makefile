PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
GAMES := $(patsubst sources/%/game.yaml,%,$(wildcard sources/*/game.yaml))

.PHONY: build edit test suite lint generate bench install-check windows

build: .venv/installed
	$(foreach game,$(GAMES),$(BIN)/hexwright build sources/$(game) -o build/$(game) &&) true

GAME ?= mygame

edit: .venv/runnable
	$(BIN)/hexwright edit "$(GAME)"

# Side by side, since mypy alone would leave a core idle.
test: .venv/installed
	$(MAKE) --no-print-directory -j 2 lint suite

suite: .venv/installed
	$(BIN)/python tools/browser.py
	$(BIN)/pytest -q -n 2

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno lint --quiet
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno fmt --quiet --check

generate: .venv/installed
	$(BIN)/python tools/generate.py

bench: .venv/installed
	$(BIN)/python benchmarks/run.py $(ROWS)

install-check: .venv/installed
	$(BIN)/python tools/install_check.py $(PYTHONS)

windows: .venv/installed
	$(BIN)/python tools/windows_zip.py

.venv/runnable: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[dev]"
	$(BIN)/python -m compileall -q pipeline
	touch $@
