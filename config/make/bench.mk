# The benchmark. docs/performance.md has its method and its figures.

STAGES := $(BUILD)/tests/bench/stages
LOCK_TIME := $(BUILD)/tests/bench/lock_time.so

.PHONY: bench bench-vector bench-shader

bench: test-deps ## measure everything in docs/performance.md (about 5 minutes, on a quiet machine)
	@$(INSTALL_PACKAGES) libstb-dev $(NGINX) wrk:wrk
	@$(SUBMAKE) all $(STAGES) $(LOCK_TIME)
	@$(WITH_PROGRAM) STAGES=$(STAGES) LOCK_TIME=$(abspath $(LOCK_TIME)) node tests/bench/bench.mjs
	@$(MAKE) --no-print-directory -j1 bench-vector bench-sizes bench-export

$(STAGES): $(addprefix $(BUILD)/tests/,bench/stages.o $(ISAS:%=bench/peak.%.o) support/query.o \
    support/libpng.o support/random.o) $(ARCHIVE)
	@$(LINK) $(shell $(PKG_CONFIG) --libs check)

bench-vector: $(PROGRAM) ## measure the size and cost of vector tiles
	@$(WITH_PROGRAM) node tests/bench/vector.mjs

BENCH_SHADERS := $(patsubst %,$(BUILD)/shaders/%.glsl,value perlin simplex cellular)

bench-shader: $(BENCH_SHADERS) ## measure the shaders on this machine's GPU
	@$(INSTALL_PACKAGES) libegl-dev libgles-dev
	@$(CC) $(LANGUAGE) $(CFLAGS) tests/bench/gpu.c -lEGL -lGLESv2 -o $(BUILD)/shaders/gpu
	@$(BUILD)/shaders/gpu tests/bench/textbook.glsl $^

$(BUILD)/shaders/%.glsl: $(PROGRAM)
	@mkdir -p $(@D)
	@$(PROGRAM) shader type=$* octaves=6 -o $@
