PYTHON ?= python3
BIN := .venv/bin
JS := tools/javascript

.PHONY: lab check test test-browser test-slow test-all lint lint-js notebooks handouts bench

# make lab ARGS="another-folder --port 9000"
lab: .venv/installed-course
	$(BIN)/rocedu lab $(ARGS)

# A process for each core, with one thread each. A file stays whole, since its tests share fixtures.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile
EVERYTHING := --nbval --nbval-current-env rocedu tests notebooks

check: lint
	$(PYTEST) -m "not slow" --ignore tests/course

test: .venv/installed-dev
	$(PYTEST) -m "not slow and (quick or not browser)" $(EVERYTHING)

test-browser: .venv/installed-dev
	$(PYTEST) -m "browser and not quick and not slow" tests/course

test-slow: .venv/installed-classroom $(JS)/node_modules/.package-lock.json
	$(PYTEST) -m slow $(EVERYTHING)

test-all: test test-browser test-slow

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lint-js: $(JS)/node_modules/.package-lock.json
	$(JS)/node_modules/.bin/biome lint --error-on-warnings $$(find rocedu -name '*.js')
	$(JS)/node_modules/.bin/tsc --project $(JS)

$(JS)/node_modules/.package-lock.json: $(JS)/package-lock.json
	npm ci --silent --prefix $(JS)

# make notebooks ARGS=notebooks/02_seven_points.ipynb
notebooks: .venv/installed-dev
	$(BIN)/python -m tools.notebooks $(ARGS)

# make handouts ARGS="--from my-course --no-solutions"
handouts: .venv/installed-dev
	$(BIN)/rocedu site $(ARGS)

# make bench ARGS="metrics memory"
bench: .venv/installed-bench
	$(BIN)/python -m tools.benchmarks $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	"rocedu needs Python 3.11 or later. Name one with PYTHON=python3.12")'
	$(PYTHON) -m venv --upgrade-deps .venv  # a recent pip installs in half the time

.venv/installed-dev: EXTRAS := [dev]
.venv/installed-bench: EXTRAS := [dev,bench]
.venv/installed-course .venv/installed-dev .venv/installed-bench: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --constraint constraints.txt --editable ".$(EXTRAS)"
	touch $@

# In a folder of its own, since nbgrader adds its panels to any JupyterLab that can see it.
.venv/installed-classroom: .venv/installed-dev
	$(BIN)/pip install --constraint constraints.txt --prefix .venv/classroom jupyterhub nbgrader
	touch $@
