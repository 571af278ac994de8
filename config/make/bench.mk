# The benchmark. docs/performance.md has its method and its figures.

STAGES := $(BUILD)/tests/bench/stages

.PHONY: bench

bench: test-deps ## measure everything in docs/performance.md (about 3 minutes, on a quiet machine)
	@$(INSTALL_PACKAGES) libstb-dev $(NGINX) wrk:wrk
	@$(SUBMAKE) all $(STAGES)
	@$(WITH_PROGRAM) node tests/bench/bench.mjs $(STAGES)
	@$(MAKE) --no-print-directory -j1 bench-sizes bench-export

$(STAGES): $(addprefix $(BUILD)/tests/,bench/stages.o $(ISAS:%=bench/peak.%.o) support/query.o \
    support/libpng.o) $(ARCHIVE)
	@$(LINK) $(shell $(PKG_CONFIG) --libs check)
