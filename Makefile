# Builds lexcat, then hands every goal but those below to the rules that users get from `lexcat init`.

CARGO ?= cargo
bin := $(or $(CARGO_TARGET_DIR),target)/release
built := $(bin)/.lexcat-built
own := build test lint bench
passed := $(filter-out $(own),$(MAKECMDGOALS))
# Exporting would expand what users give; the rules get it as text, through MAKEFLAGS.
unexport $(shell sed -n '/^text_settings :=/,/[^\\]$$/p' pipelines/lexcat.mk | tr -d '\\' | cut -d= -f2)

.PHONY: all rules $(own) $(passed)
all $(filter-out all,$(passed)): rules ; @:

rules: $(if $(filter-out help clean,$(or $(passed),all)),$(built))
	@$(if $(filter help,$(passed)),,test ! -e $(built) ||) $(MAKE) --no-print-directory -f pipelines/lexcat.mk BIN=$(bin)/ $(passed)
	$(if $(filter help,$(passed)),@printf '\nIn this checkout also\n  build test lint bench   see README.md\n')

build: $(built)
$(built): Cargo.toml Cargo.lock $(shell find crates pipelines data -type f)
	$(CARGO) build --release --locked
	@touch $@

# Checks that need real data, a peer, a tagger or Slurm say so when they are skipped.
test: $(built)
	$(CARGO) test --release --locked
	@if [ -n "$$LEXCAT_PEERS" ]; then LEXCAT_BIN=$(bin) "$$LEXCAT_PEERS" -m pytest -q; \
	else echo "skipped the checks against scikit-learn, SciPy, LIBLINEAR and WEKA: LEXCAT_PEERS is not set"; fi

lint:
	$(CARGO) fmt --all --check
	$(CARGO) clippy --release --locked --all-targets -- -D warnings
	"$${LEXCAT_PEERS:-python3}" -m ruff check
	"$${LEXCAT_PEERS:-python3}" -m ruff format --check
	"$${LEXCAT_PEERS:-python3}" -m mypy

bench: $(built)
	$(CARGO) build --release --locked --example load
	"$${LEXCAT_PEERS:-python3}" bench/run.py --bin $(bin) $(SUITES)
