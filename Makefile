PYTHON ?= python3
ARGS ?= --rounds 6 --minutes 10
BIN := .venv/bin
BIOME_VERSION := 2.6.12
BIOME_HOME := .venv/biome-$(BIOME_VERSION)
BIOME := $(BIOME_HOME)/node_modules/.bin/biome

.PHONY: run test test-all lint compile

run: .venv/.installed
	$(BIN)/tourney run $(ARGS)

# Four workers even on two cores, since many tests wait on a game in real time.
test: compile
	$(BIN)/pytest -n 4 --dist worksteal -m "not alone and not slow"
	$(BIN)/pytest -m alone

test-all: test
	$(BIN)/pytest -n auto -m slow

# Compiles the engine and the environments once, so that each test worker does not.
compile: .venv/.installed-dev
	$(BIN)/python -c 'from tourney.arena.warm_up import warm_up; warm_up(print, for_any_client=True)'
	$(BIN)/python -c 'import tourney.env; tourney.env.parallel_env().reset()'

# biome.json keeps four files of models and palettes from the formatter, which would give each number a line of its own.
lint: .venv/.installed-dev $(BIOME)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) check --error-on-warnings

$(BIOME): | $(BIN)/pip
	@command -v npm >/dev/null || { echo "make lint needs npm, to install Biome for the JavaScript. Install Node.js, which includes npm." >&2; exit 1; }
	npm install --prefix $(BIOME_HOME) --no-save --no-package-lock --no-audit --no-fund --loglevel error @biomejs/biome@$(BIOME_VERSION)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tourney needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.installed
