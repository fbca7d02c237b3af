BIN := .venv/bin
UV := .tools/bin/uv
# Set on the command line only, as other programs use these names in the environment.
LLM :=
MODEL :=
WITH_MODEL = $(if $(LLM),--llm '$(LLM)') $(if $(MODEL),--model '$(MODEL)')
EVAL ?= ../shared/eval
BENCHMARKS ?= $(basename $(notdir $(wildcard benchmarks/[a-z]*.py)))

.PHONY: setup run chat browser check test lint eval bench chaos tagger ranker

setup: $(UV)
	@$(UV) sync --frozen --inexact --compile-bytecode --quiet
	@-$(BIN)/python -m compileall -q libs services cli

# A Python may lack either pip or the means to make an environment, or both.
PINNED_UV := install --quiet --upgrade --require-hashes --only-binary :all: -r uv.txt
$(UV): uv.txt
	python3 -m pip $(PINNED_UV) --target .tools \
		|| { python3 -m venv .tools && .tools/bin/pip $(PINNED_UV); } \
		|| uv pip $(PINNED_UV) --target .tools
	@touch $@

run: setup
	@$(BIN)/novaberg up $(WITH_MODEL)

chat: setup
	@$(BIN)/novaberg chat $(WITH_MODEL)

# Without a browser, the tests of the web app are skipped, and say so.
browser:
	@-command -v chromium >/dev/null || [ "$$(id -u)" != 0 ] || ! command -v apt-get >/dev/null \
		|| { apt-get update -qq && DEBIAN_FRONTEND=noninteractive \
			apt-get install -qq --no-install-recommends chromium >/dev/null; }

# Three workers on two cores, as many tests wait for a deadline or a restart.
test: setup browser
	$(BIN)/pytest -n 3 --dist loadfile

# The tests that start no server, after the lint.
check: lint
	NOVABERG_TEST_SERVERS=none $(BIN)/pytest -q -n 2 --dist loadfile $(addprefix --ignore=tests/,chaos cli history ops web)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

eval: setup
ifeq ($(wildcard $(EVAL)/score),)
	@echo "Nothing was scored: there are no evaluation sets in $(EVAL). Name their folder with EVAL=."
else
	@mkdir -p build/eval
	@set -e; for script in $(EVAL)/*.jsonl $(EVAL)/public/*.jsonl; do \
		reports=build/eval/$$(basename $$script); \
		$(BIN)/novaberg play $$script --json > $$reports; \
		printf '%s: ' $$(basename $$script .jsonl); \
		$(BIN)/python $(EVAL)/score $$script $$reports; \
	done
endif

chaos: setup
	@$(BIN)/python -m chaos $(CHAOS)

bench: setup
	@set -e; for name in $(BENCHMARKS); do echo "== $$name"; UV=$(UV) $(BIN)/python -m benchmarks.$$name; done

# PyTorch stays out of the project's environment, as only these two targets need it.
.tools/training: training/requirements.txt
	python3 -m venv $@ && $@/bin/pip install --quiet -r $< && touch $@

TRAIN := PYTHONPATH=libs/contracts:libs/models:libs/german .tools/training/bin/python -m

tagger: setup .tools/training
	$(TRAIN) training.tagger
	$(BIN)/python -m training.tagger.validation

ranker: setup .tools/training
	$(TRAIN) training.ranker
	$(BIN)/python -m training.ranker.question_map
	$(BIN)/python -m training.ranker.calibration
