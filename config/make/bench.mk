# The benchmark. docs/performance.md has its method and its figures.

STAGES := $(BUILD)/tests/bench/stages

.PHONY: bench bench-cost bench-vector

bench: test-deps ## measure everything in docs/performance.md (about 5 minutes, on a quiet machine)
	@$(INSTALL_PACKAGES) libstb-dev $(NGINX) wrk:wrk
	@$(SUBMAKE) all $(STAGES)
	@$(WITH_PROGRAM) STAGES=$(STAGES) node tests/bench/bench.mjs
	@$(MAKE) --no-print-directory -j1 bench-vector bench-cost bench-sizes bench-export

$(STAGES): $(addprefix $(BUILD)/tests/,bench/stages.o $(ISAS:%=bench/peak.%.o) support/query.o \
    support/libpng.o support/random.o) $(ARCHIVE)
	@$(LINK) $(shell $(PKG_CONFIG) --libs check)

bench-vector: $(PROGRAM) ## measure the size and cost of vector tiles
	@$(WITH_PROGRAM) node tests/bench/vector.mjs

bench-cost: $(BUILD)/tests/bench/cost ## compare estimated times with those taken (SEED= picks other requests)
	@$< $(SEED)

$(BUILD)/tests/bench/cost: $(addprefix $(BUILD)/tests/,bench/cost.o bench/random_requests.o \
    support/query.o support/random.o world/graphs.o world/pictures.o) $(ARCHIVE)
	@$(LINK) $(shell $(PKG_CONFIG) --libs check)
