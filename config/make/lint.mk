# Linters and type checks. Other parts add their goals to LINT_GOALS, with `+=`.

C_FILES := $(wildcard include/*.h src/*/*.[ch] src/*/*/*.[ch] tests/*/*.[ch] tests/library/client/*.c)
# All but two templates must compile together, so that no name has two meanings.
HEADERS := $(filter-out %/layer_table.h %/point_kernel.h,$(wildcard src/*/*.h))
TIDY_GOALS := $(addprefix tidy/,$(filter %.c,$(C_FILES)))

.PHONY: lint lint-format lint-warnings lint-structure format $(TIDY_GOALS)

lint: test-deps ## run the linters and type checks
	@$(INSTALL_PACKAGES) clang-format:clang-format clang-tidy:clang-tidy libstb-dev libegl-dev libgles-dev
	@$(SUBMAKE) lint-format lint-warnings lint-structure $(TIDY_GOALS) $(LINT_GOALS)

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-warnings:
	@$(SUBMAKE) BUILD=$(BUILD)/strict CFLAGS='$(CFLAGS) -Werror' all

lint-structure: lint-warnings
	@node --test tests/lint/*.test.mjs
	@bash config/make/check-structure.sh $(OBJECTS:$(BUILD)/%=$(BUILD)/strict/%)
	@$(CC) $(LANGUAGE) $(LIBRARY_CFLAGS) -Wno-psabi -fsyntax-only $(HEADERS:%=-include %) -x c /dev/null

# Most of the time goes to the few functions that exhaust the analyser's budget of steps, however
# large. This is the budget of its shallow mode, a third of the default.
$(TIDY_GOALS): tidy/%:
	@echo "TIDY $*"
	@clang-tidy --quiet $* -- $(LANGUAGE) $(LIBRARY_CFLAGS) -Itests \
	    -DNT_ISA_SUFFIX=baseline -fno-caret-diagnostics \
	    -Xclang -analyzer-config -Xclang max-nodes=75000

format: ## reformat the C files
	@clang-format -i $(C_FILES)
