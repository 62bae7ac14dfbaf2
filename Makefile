PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint frontend bench screenshots

run: .venv/app
	$(BIN)/python -m svmviz.launcher $(ARGS)

test: .venv/chromium
	npm test
	$(BIN)/python -m pytest -ra $(ARGS)

lint: .venv/tools node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m scripts.frontend --check
	npm run check

frontend: .venv/app node_modules
	npm run format
	$(BIN)/python -m scripts.frontend

bench: .venv/chromium
	$(BIN)/python -m pip install --quiet --group bench
	$(BIN)/python -m benchmarks.fit
	$(BIN)/python -m benchmarks.fit --intelex
	$(BIN)/python -m benchmarks.api
	$(BIN)/python -m benchmarks.search
	$(BIN)/python -m benchmarks.launch
	$(BIN)/python -m benchmarks.latency
	$(BIN)/python -m benchmarks.pages
	$(BIN)/python -m benchmarks.crowd
	$(BIN)/python -m benchmarks.rush
	$(BIN)/python -m benchmarks.outage

screenshots: .venv/chromium
	$(BIN)/python -m scripts.screenshots

.venv/app: requirements.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/tools: .venv/app pyproject.toml
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --group test --group lint
	touch $@

.venv/chromium: .venv/tools
	$(BIN)/python -m scripts.get_chromium
	touch $@

node_modules: package-lock.json
	npm ci
	touch $@
