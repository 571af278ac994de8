# Each tests/fuzz/fuzz_NAME.c is a libFuzzer target, linked with the other C files of that folder.
# Its first inputs are in tests/fuzz/seeds/NAME/, or the folders in FUZZ_SEEDS_NAME.

FUZZ_SECONDS ?= 5
FUZZ_TARGETS ?= $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZERS := $(FUZZ_TARGETS:%=$(BUILD)/tests/fuzz/fuzz_%)
FUZZ_HELPERS := $(filter-out tests/fuzz/fuzz_%,$(wildcard tests/fuzz/*.c))

FUZZ_CFLAGS := -O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
IN_FUZZ_BUILD = BUILD=$(BUILD)/fuzz ISAS='$(TWO_ISAS)' CC=clang CFLAGS='$(FUZZ_CFLAGS)'

.PHONY: fuzz fuzzers $(FUZZ_TARGETS:%=fuzz/%)

# Where libFuzzer has a package of its own, that is its name.
fuzz: deps ## run each fuzz target (FUZZ_SECONDS=300 for longer, FUZZ_TARGETS=query for one)
	@$(INSTALL_PACKAGES) clang:clang $$(apt-cache pkgnames libclang-rt-dev | grep -x libclang-rt-dev)
	@$(SUBMAKE) $(IN_FUZZ_BUILD) fuzzers
	@$(SUBMAKE) $(IN_FUZZ_BUILD) $(FUZZ_TARGETS:%=fuzz/%)

fuzzers: $(FUZZERS)

$(FUZZERS): %: %.o $(FUZZ_HELPERS:%.c=$(BUILD)/%.o) $(ARCHIVE)
	@$(LINK) -fsanitize=fuzzer

# The corpus grows beside the program, from run to run. So does any input that fails.
$(FUZZ_TARGETS:%=fuzz/%): fuzz/%: $(BUILD)/tests/fuzz/fuzz_%
	@mkdir -p $<.corpus
	@setarch "$$(uname -m)" -R $< -max_total_time=$(FUZZ_SECONDS) -timeout=30 \
	    -artifact_prefix=$<. $<.corpus $(wildcard tests/fuzz/seeds/$*) $(FUZZ_SEEDS_$*) \
	    >$<.log 2>&1 || { tail -n 60 $<.log; exit 1; }
	@echo "FUZZ $*: $$(tail -n 1 $<.log)"
