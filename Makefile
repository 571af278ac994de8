# `make help` lists the targets. Each part of the build is a file in config/make/.

VERSION := 2.0.0
BUILD ?= build
PROGRAM := $(BUILD)/noisetile

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:
.PHONY: all run clean help

# The parts that the others build on come first.
FIRST_PARTS := config/make/packages.mk config/make/compile.mk config/make/library.mk
include $(FIRST_PARTS) $(filter-out $(FIRST_PARTS),$(sort $(wildcard config/make/*.mk)))

all: $(PROGRAM) ## build build/noisetile, and the library beside it

run: deps ## install what is missing, build, and serve on localhost:8080 (ARGS= adds flags)
	@$(SUBMAKE) ISAS='$(ISAS_TO_RUN)' $(PROGRAM)
	$(PROGRAM) serve $(ARGS)

clean: ## remove what was built
	rm -rf $(BUILD)

help: ## list these targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' Makefile config/make/*.mk | sort | expand -t 16
