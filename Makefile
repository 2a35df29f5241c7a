# Builds and tests lexcat. All other targets are those that users get from `lexcat init`.

CARGO ?= cargo
BIN := $(or $(CARGO_TARGET_DIR),target)/release/
built := $(BIN).lexcat-built

include pipelines/lexcat.mk
start: $(built)
help: checkout-help

.PHONY: checkout-help build test lint bench pictures
checkout-help: start
	@printf '\nIn this checkout also\n  build test lint bench pictures   see ARCHITECTURE.md\n'

build: $(built)
$(built): Cargo.toml Cargo.lock $(shell find src crates pipelines data -type f)
	$(CARGO) build --release --locked
	@touch $@

# Checks that need real data, a peer, a tagger or Slurm say so when they are skipped.
test: $(built)
	$(CARGO) test --release --locked
	$(CARGO) run --release --locked --example in_memory
	@if [ -n "$$LEXCAT_PEERS" ]; then LEXCAT_BIN=$(BIN) "$$LEXCAT_PEERS" -m pytest -q; \
	else echo "skipped the checks against scikit-learn, SciPy, LIBLINEAR and WEKA, and of the review page: LEXCAT_PEERS is not set"; fi

lint:
	$(CARGO) fmt --all --check
	$(CARGO) clippy --release --locked --all-targets -- -D warnings
	RUSTDOCFLAGS="-D warnings" $(CARGO) doc --release --locked --no-deps --lib
	"$${LEXCAT_PEERS:-python3}" -m ruff check
	"$${LEXCAT_PEERS:-python3}" -m ruff format --check
	"$${LEXCAT_PEERS:-python3}" -m mypy

bench: $(built)
	$(CARGO) build --release --locked --example load
	bench/install-peers
	.tools/peers/bin/python bench/run.py --bin $(BIN) $(SUITES)

# Needs LEXCAT_PEERS, LEXCAT_BROWSER and LEXCAT_LATEX, as the tests of the guides do.
pictures: $(built)
	LEXCAT_BIN=$(BIN) LEXCAT_PICTURES=docs/pictures "$$LEXCAT_PEERS" -m pytest -q tests/browser/test_guides.py
