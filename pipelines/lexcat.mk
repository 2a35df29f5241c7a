# lexcat's make rules, for GNU Make 3.81 or later. `make help` says how to use them.

define HELP
make [TARGET] [SETTING=VALUE...]

Targets
  (none)            ingest, vectorize, validate, train and report
  ingest annotate vectorize train validate evaluate predict
                    one stage, and whatever it needs
  report            print the report again
  review            label NEW as a review queue, in review.csv
  study-linguistic study-intro study-intro-variants
                    that study in studies/, or else the built-in one; `make study STUDY=FILE` runs any
  verify            check the run against its manifest
  clean             remove what lexcat made in OUT, except the tagger's cache

Settings
  CORPUS=PATH       the labelled documents (default: the invented sample)
  CORRECTIONS=PATH  read after CORPUS: a corrected review.csv, or a folder of those and their documents
  TEST=PATH         evaluate on these documents, and not by validation
  NEW=PATH          documents to label, into predictions.jsonl
  RECIPE=NAME|FILE  default, tfidf-svm, intro-weighted, nouns, or a file
  SET='T.K=V ...'   single settings, as in SET='train.c=2 validate.splits=10'; in a
                    column's name, write _ for a space
  OUT=DIR           where results go (default: a folder in out/ for each corpus and recipe)
  THREADS=N         (default: all cores)
  PRECISION=0.9     what review requires of accepted labels
  PREDICT='...'     more options for lexcat-predict, as in PREDICT='--top 3 --explain'
  TAGGER=NAME       spacy (the default where tags are needed), frog, or a command
  TAGGED=PATH       import tagged output in its place
  LEARN_FROM=NAME   tag a sample with that tagger, learn from it, and tag all with what was learned
  CACHE=DIR         the tagger's cache
  SCALE=1           scale a study's thresholds to the size of the corpus
  SLURM=1           submit the stages to Slurm, with SHARDS=4 CPUS=4 and, if given,
                    PARTITION, TIME and MEMORY (for a task) and SBATCH='more options'
endef

# What users give is text: it is never expanded by make, and is quoted for the shell.
text_settings := CORPUS CORRECTIONS TEST NEW RECIPE SET OUT THREADS PRECISION PREDICT TAGGER TAGGED \
  LEARN_FROM CACHE STUDY PARTITION TIME MEMORY SBATCH SHARDS CPUS
unexport $(text_settings)
# In the environment, a variable with a name as common as TIME is not meant for lexcat.
$(foreach name,$(filter-out CORPUS RECIPE OUT THREADS TAGGER,$(text_settings)),$(if $(filter environment,$(origin $(name))),$(eval $(name) :=)))
misspelt := $(strip $(foreach name,$(filter-out $(text_settings) BIN SCALE SLURM CARGO% LEXCAT%,$(.VARIABLES)),$(if $(filter command,$(origin $(name))),$(name))))
$(if $(misspelt),$(warning $(misspelt): no such setting, so it is ignored; make help lists them))
quote = '$(subst ','\'',$(1))'
home = $(if $(filter ~/%,$(firstword $(1))),"$$HOME"$(call quote,$(subst ^~/,/,^$(1))),$(call quote,$(1)))
given = $(if $(value $(1)),$(call home,$(value $(1))))
option = $(if $(value $(2)),$(1) $(call given,$(2)))

BIN ?=
RECIPE_GIVEN := $(or $(call given,RECIPE),$(wildcard recipe.toml),default)
settings := $(foreach setting,$(value SET),--set $(call quote,$(setting))) $(call option,--threads,THREADS)
recipe := --recipe $(RECIPE_GIVEN) $(settings)
goals := $(or $(MAKECMDGOALS),all)

corpus := $(call given,CORPUS)
new := $(call given,NEW)
tagged := $(call given,TAGGED)
tagger := $(call given,TAGGER)
teacher := $(call given,LEARN_FROM)
ifeq ($(corpus),)
  corpus := $(wildcard data/rechtspraak)
  is_sample := yes
endif
# The samples come tagged, and are too small for thresholds that are not scaled.
sample := $(if $(filter $(corpus),data/rechtspraak 'data/rechtspraak' 'data/rechtspraak/'),rechtspraak,$(if $(filter $(corpus),'data/pagod' 'data/pagod/'),pagod))
ifneq ($(sample),)
  tagged := $(or $(tagged),$(if $(tagger)$(teacher)$(value CORRECTIONS),,$(wildcard data/tagged/$(sample).conllu.gz)))
  SCALE ?= 1
endif
inputs := $(corpus) $(call given,CORRECTIONS)
scale := $(if $(filter-out 0,$(SCALE)),--scale-thresholds)
study_goals := $(filter study study-%,$(goals))
study_of = $(if $(filter study,$(1)),$(or $(call given,STUDY),$(error make study needs STUDY=FILE)),$(or $(wildcard $(1:study-%=studies/%.toml)),$(1:study-%=%)))

.PHONY: all help clean verify report ingest annotate vectorize train validate evaluate predict review $(study_goals)
.SUFFIXES:
all:

help:
	@: $(info $(HELP))

ifneq ($(filter-out help,$(goals)),)
ifeq ($(corpus)$(if $(filter-out clean verify help,$(goals)),,$(value OUT)),)
  $(error name your documents, as in: make CORPUS=PATH)
endif
ifneq ($(and $(filter clean,$(goals)),$(filter-out clean,$(goals))),)
  $(error run make clean by itself)
endif

# lexcat says what each stage depends on as a digest, which becomes the name of a stamp.
ifeq ($(filter-out clean verify help,$(goals)),)
  plan := $(shell $(BIN)lexcat plan --name-only --corpus $(or $(corpus),.) $(recipe))
else
  plan := $(shell $(BIN)lexcat plan $(recipe) $(scale) --corpus $(corpus) $(call option,--corpus,CORRECTIONS) \
    $(call option,--test,TEST) $(if $(or $(new),$(is_sample)),--new $(or $(new),data/new)) $(if $(tagged),--tagged $(tagged)) \
    --tagging $(call quote,$(tagger) $(teacher) $(if $(tagged),imported)) \
    --predicting $(call quote,$(value PREDICT) $(value PRECISION)) \
    $(foreach goal,$(study_goals),--study $(call study_of,$(goal))))
endif
ifeq ($(plan),)
  $(error $(if $(shell command -v $(BIN)lexcat),see the message above,lexcat is not installed; put it on PATH, or give BIN=FOLDER/))
endif
planned = $(patsubst $(1)=%,%,$(filter $(1)=%,$(plan)))

out := $(patsubst %/,%,$(or $(value OUT),out/$(call planned,name)))
special := " ' ` $$ \ : ; & | < > ( ) [ ] { } * ? % = ! ~ , \#
ifneq ($(strip $(words x$(value OUT)x) $(filter -%,$(out)) $(foreach character,$(special),$(findstring $(character),$(out)))),1)
  $(error make cannot write into a folder with spaces or special characters in its path; choose another OUT, or link to it)
endif
stamp = $(out)/.lexcat/$(1).$(call planned,$(or $(2),$(1))).stamp
cache := --cache $(or $(call given,CACHE),$(if $(value OUT),$(out),out)/tagger-cache)

$(out)/.lexcat/%.stamp:
	@mkdir -p $(@D) && rm -f $(@D)/$(basename $*).*.stamp && touch $@

# A stage is $(call run,HOW,COMMAND,OUTPUT). On Slurm, HOW says whether it is sharded and merged.
ifeq ($(filter-out 0,$(SLURM)),)
  run = $(BIN)$(2) -o $(3)
else
  split := --shards $(or $(call given,SHARDS),4)
  merged := $(split) --merge
  run = $(BIN)lexcat slurm $(1) --state $(out) --stamp '$(filter %.stamp,$^)' -o $(3) \
    --sbatch --cpus-per-task=$(or $(call given,CPUS),4) $(if $(value PARTITION),--sbatch --partition=$(call given,PARTITION)) \
    $(if $(value TIME),--sbatch --time=$(call given,TIME)) $(if $(value MEMORY),--sbatch --mem=$(call given,MEMORY)) \
    $(foreach word,$(value SBATCH),--sbatch $(call quote,$(word))) -- $(BIN)$(2)
endif

ingest: $(out)/corpus.bin
$(out)/corpus.bin: $(call stamp,ingest)
	$(call run,$(merged),lexcat-ingest $(inputs) $(recipe),$@)

$(out)/test.bin: $(call stamp,test)
	$(call run,$(merged),lexcat-ingest $(call given,TEST) $(recipe),$@)

annotate: $(out)/annotations.bin
ifneq ($(teacher),)
$(out)/sample.bin: $(out)/corpus.bin $(call stamp,annotate)
	$(call run,$(merged),lexcat-annotate $< --tagger $(teacher) $(cache) --sample 1000000 $(recipe),$@)
$(out)/tagger.bin: $(out)/sample.bin
	$(call run,,lexcat-annotate --learn $< $(recipe),$@)
$(out)/annotations.bin: $(out)/corpus.bin $(out)/tagger.bin
	$(call run,$(merged),lexcat-annotate $< --learned $(out)/tagger.bin $(recipe),$@)
else
$(out)/annotations.bin: $(out)/corpus.bin $(call stamp,annotate)
	$(if $(tagged),$(call run,,lexcat-annotate $< --from $(tagged) $(recipe),$@),$(call run,$(merged),lexcat-annotate $< --tagger $(or $(tagger),spacy) $(cache) $(recipe),$@))
endif
annotations := $(if $(call planned,tags),$(out)/annotations.bin)
# How a model on tagged words gets the tags of other documents. A learned tagger is in the model.
tagging := $(if $(and $(annotations),$(if $(teacher),,yes),$(or $(tagger),$(if $(tagged),,yes))),--tagger $(or $(tagger),spacy) $(cache))
new := $(or $(new),$(if $(and $(is_sample),$(if $(and $(annotations),$(tagged)),,yes)),data/new))

vectorize: $(out)/counts.bin
$(out)/counts.bin: $(out)/corpus.bin $(annotations) $(call stamp,vectorize)
	$(call run,,lexcat-vectorize $< $(addprefix --annotations ,$(annotations)) $(recipe),$@)

train: $(out)/model.bin
$(out)/model.bin: $(out)/counts.bin $(call stamp,train)
	$(call run,$(merged),lexcat-train $< $(recipe),$@)

validate: $(out)/heldout.bin
$(out)/heldout.bin: $(out)/counts.bin $(call stamp,validate)
	$(call run,$(merged),lexcat-train $< --validate $(recipe),$@)

reports := $(addprefix $(out)/report.,txt html json)
scored := $(if $(value TEST),$(out)/model.bin $(out)/test.bin,$(out)/heldout.bin)
evaluate: $(out)/report.txt
$(out)/report.txt: $(scored) $(call stamp,evaluate) $(if $(filter-out $(wildcard $(reports)),$(reports)),FORCE)
	$(BIN)lexcat-evaluate $(if $(value TEST),$(tagging) --model) $(scored) $(recipe) --html $(out)/report.html --json-file $(out)/report.json --tables $(out)/tables -o $@
	@echo; cat $@; echo; echo "This report is also in $(out)/report.html."

report: $(out)/report.txt
	@cat $<

predicting = $(BIN)lexcat-predict --model $< $(or $(new),$(error name the documents to label: NEW=PATH)) $(tagging) $(recipe) $(value PREDICT) -o $@
predict: $(out)/predictions.jsonl
$(out)/predictions.jsonl: $(out)/model.bin $(call stamp,predict)
	$(predicting)

review: $(out)/review.csv
$(out)/review.csv: $(out)/model.bin $(call stamp,predict)
	@test ! -e $@ || $(BIN)lexcat verify $(out)/.lexcat/review.json >/dev/null 2>&1 || { echo "$@ was edited and would be overwritten; move it out of $(out), and give it as CORRECTIONS=PATH" >&2; exit 1; }
	$(predicting) --csv --precision $(or $(call given,PRECISION),0.9) $(if $(filter --explain,$(value PREDICT)),,--explain)
	@$(BIN)lexcat manifest review=$@ -o $(out)/.lexcat/review.json

sources := 'ingest<'$(corpus) $(if $(value CORRECTIONS),'ingest<'$(call given,CORRECTIONS)) ingest=$(out)/corpus.bin
tags := $(if $(tagged),'annotate<'$(tagged)) annotate=$(out)/annotations.bin
is_annotated := $(annotations)$(tagged)$(tagger)$(teacher)
all: $(out)/manifest.json
$(out)/manifest.json: $(if $(is_annotated),$(out)/annotations.bin) $(out)/model.bin $(if $(new),$(out)/predictions.jsonl) $(out)/report.txt $(call stamp,manifest)
	@$(BIN)lexcat manifest $(recipe) -o $@ $(sources) $(if $(is_annotated),$(tags)) vectorize=$(out)/counts.bin train=$(out)/model.bin \
	  $(if $(value TEST),'ingest<'$(call given,TEST) ingest=$(out)/test.bin,validate=$(out)/heldout.bin) \
	  $(addprefix evaluate=,$(reports)) $(if $(new),'predict<'$(new) predict=$(out)/predictions.jsonl)

# The rules of study goal $(1), which is the plan's study $(2) and has the folder $(3).
define study_rules
$(2)_tags := $(if $(or $(filter needed,$(call planned,$(2)-tags)),$(and $(call planned,$(2)-tags),$(tagged)$(tagger)$(teacher))),$(out)/annotations.bin)
$(2)_command = lexcat study $$(call study_of,$(1)) $(out)/corpus.bin $$(addprefix --annotations ,$$($(2)_tags)) $(scale) $$(settings)
$(1): $(out)/$(3)/manifest.json
$(out)/$(3)/manifest.json: $(out)/corpus.bin $$($(2)_tags) $(call stamp,$(3),$(2))
	$$(if $$(split),$$(call run,$$(split),$$($(2)_command),$$(@D)))
	$$(BIN)$$($(2)_command) $$(if $$(split),--report-only) -o $$(@D)
	@$$(BIN)lexcat manifest --study $$(call study_of,$(1)) $$(settings) -o $$@ $$(sources) $$(if $$($(2)_tags),$$(tags)) $$(addprefix study=$$(@D)/report.,txt html json)
	@echo; echo "The whole report is in $$(@D)/report.html, and its tables and plots are in $$(@D)/tables."
endef
$(foreach goal,$(study_goals),$(eval counted += x)$(eval $(call study_rules,$(goal),study$(words $(counted)),study-$(call planned,study$(words $(counted))-name))))

verify:
	@set -- $(wildcard $(out)/manifest.json $(out)/study-*/manifest.json); for manifest in "$${@:-$(out)/manifest.json}"; do $(BIN)lexcat verify "$$manifest" || exit; done

clean:
	$(BIN)lexcat clean $(out)

.PHONY: FORCE
FORCE:
endif
