# lexcat's make rules. `make help` lists the targets and settings.
#
# Make reads this file twice. The first time, it hands its goals and settings to lexcat, which checks
# them, locks the folder OUT and works out which stages are stale. The second time, it runs those.

ifndef LEXCAT_PLAN

rules := $(lastword $(MAKEFILE_LIST))
targets := all help ingest annotate vectorize train validate evaluate report predict review mistakes \
  study $(filter study-%,$(MAKECMDGOALS)) verify clean

.PHONY: $(targets) start
$(targets): start ; +@:
start:
	+@$(BIN)lexcat make start --bin '$(BIN)' $(filter $(targets),$(MAKECMDGOALS)) -- $(MAKE) -f $(rules)

# Settings reach lexcat as plain text, which neither make nor the shell expands.
from = $(foreach name,$(.VARIABLES),$(if $(filter $(1),$(origin $(name))),$(name)))
given := $(filter-out BIN PATH SHELL TMPDIR CARGO% LEXCAT%,$(call from,command))
$(foreach name,$(given),$(eval export LEXCAT_GIVEN_$(name) := $$(value $(name))))
$(foreach name,$(given),$(eval unexport $(name)))
$(foreach name,$(call from,file),$(eval export LEXCAT_DEFAULT_$(name) := $$(value $(name))))
MAKEOVERRIDES :=

else

# The chain of stages: what each waits for, and what it writes in OUT.
ingest:                               # corpus.bin, from CORPUS and CORRECTIONS
ingest-test:                          # test.bin, from TEST
annotate:  ingest                     # annotations.bin, if the recipe needs tags
vectorize: ingest annotate            # counts.bin
train:     vectorize                  # model.bin
validate:  vectorize                  # heldout.bin, unless there is a TEST
predict:   train                      # predictions.jsonl, from NEW
review:    train                      # review.csv and review.html, from NEW
mistakes:  validate train             # mistakes.csv and mistakes.html
evaluate:  validate train ingest-test # report.txt, report.html, report.json and tables/
manifest:  predict evaluate           # manifest.json
study:     ingest annotate            # study-NAME/

stages := ingest ingest-test annotate vectorize train validate predict review mistakes evaluate \
  manifest study
.PHONY: stale $(stages)
stale: $(LEXCAT_STALE)
$(LEXCAT_STALE):
	@$(BIN)lexcat make stage $@

endif
