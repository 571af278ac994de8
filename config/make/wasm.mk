# The WebAssembly module and its npm package. docs/javascript.md describes them.

WASM := $(BUILD)/wasm
WASM_TARGET := --target=wasm32-wasi -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext \
    -D_Thread_local= -isystem src/wasm/libc -isystem $(WASM)/include

WASM_MODULE := $(WASM)/noisetile.wasm
WASM_NOTICES := $(WASM)/noisetile.wasm.notices.txt
WASM_PACKAGE := $(BUILD)/noisetile-$(VERSION).tgz

.PHONY: wasm-module wasm test-wasm bench-wasm

# A program that is built after this embeds the module.
wasm-module: wasm-deps
	@sh config/wasm/fetch-sources.sh $(WASM_SOURCES) $(WASM_LIBRARIES)
	@$(SUBMAKE) $(WASM_NOTICES)

wasm: wasm-module ## build the npm package, build/noisetile-VERSION.tgz, and the program with what `site` needs
	@$(SUBMAKE) $(WASM_PACKAGE) $(PROGRAM)

test-wasm: wasm browser ## test the npm package and `noisetile site` in Node and Chromium, against the program
	@$(INSTALL_PACKAGES) gdal-bin:gdal_translate
	$(IN_BROWSER) PACKAGE=$(WASM_PACKAGE) node --test tests/wasm/*.test.mjs

bench-wasm: wasm ## measure the npm package's size, and its speed beside the program's
	@NOISETILE=$(PROGRAM) PACKAGE=$(WASM_PACKAGE) node tests/bench/wasm.mjs

# ---- The libraries, which no system packages for this target ----

WASM_SOURCES := $(WASM)/sources
WASM_LIBRARIES := cjson libdeflate libpng1.6 meshoptimizer tiff zlib
WASM_INCLUDES := $(addprefix -isystem $(WASM_SOURCES)/,$(WASM_LIBRARIES) meshoptimizer/src tiff/libtiff)
WASM_HEADERS := $(addprefix $(WASM)/include/,pnglibconf.h tiffconf.h tif_config.h xxhash.h sys/queue.h)
WASM_LIBRARY_SOURCES := $(filter-out %/pngtest.c %/tif_win32.c,$(wildcard $(addprefix $(WASM_SOURCES)/,\
    cjson/cJSON.c libdeflate/lib/*.c libpng1.6/png*.c tiff/libtiff/tif_*.c zlib/[!g]*.c \
    meshoptimizer/src/allocator.cpp meshoptimizer/src/simplifier.cpp)))
WASM_LIBRARY_OBJECTS := $(patsubst $(WASM_SOURCES)/%,$(WASM)/libraries/%.o,$(WASM_LIBRARY_SOURCES))

# These spare the module zlib's tables, and the C++ library.
$(WASM)/libraries/zlib/%: WASM_TARGET += -DDYNAMIC_CRC_TABLE -DZ_TESTW=4
$(WASM)/libraries/meshoptimizer/%: WASM_TARGET += -nostdinc++ -fno-exceptions -include stdlib.h \
    -Doperator= -Dnew=malloc -Ddelete=free

$(WASM)/libraries/%.o: $(WASM_SOURCES)/% $(WASM_HEADERS)
	@mkdir -p $(@D)
	@$(WASM_CC) $(WASM_TARGET) $(WASM_INCLUDES) -Oz -w -DNDEBUG -c $< -o $@

$(WASM)/include/pnglibconf.h: config/wasm/pnglibconf.sh
	@mkdir -p $(@D)
	@sh $< $(WASM_SOURCES)/libpng1.6 >$@

$(WASM)/include/tiffconf.h $(WASM)/include/tif_config.h: config/wasm/tiffconf.h
$(WASM)/include/xxhash.h: /usr/include/xxhash.h
$(WASM)/include/sys/queue.h: $(firstword $(wildcard /usr/include/sys/queue.h /usr/include/*/sys/queue.h))
$(filter-out %/pnglibconf.h,$(WASM_HEADERS)):
	@install -D -m 644 $< $@

# ---- The module ----

# src/wasm stands in for the first two that are left out.
WASM_OWN_SOURCES := $(wildcard src/wasm/*.c) $(filter-out src/base/file.c src/format/png/guard.c \
    $(addprefix src/,app/% http/% web/% export/% service/% base/log_writer.c world/watch.c),$(SOURCES))
WASM_OBJECTS := $(WASM_OWN_SOURCES:%.c=$(WASM)/%.o)
WASM_LANGUAGE = $(filter-out -pthread -DNT_WITH_%,$(LANGUAGE)) $(WASM_TARGET) $(WASM_INCLUDES) \
    -DNT_ISA_SUFFIX=baseline -DXXH_INLINE_ALL

# Only the loops over pixels and cells are worth their size.
WASM_OPTIMISE := -Oz
$(addprefix $(WASM)/src/,solve/% noise/% sample/% format/png/%): WASM_OPTIMISE := -Os
$(patsubst %.c,$(WASM)/%.o,$(ISA_SOURCES)): WASM_OPTIMISE := -O2

$(WASM)/src/%.o: src/%.c Makefile config/make/wasm.mk | $(WASM_HEADERS)
	@mkdir -p $(@D)
	@echo "CC $< (wasm)"
	@$(WASM_CC) $(WASM_LANGUAGE) $(WASM_OPTIMISE) -Wall -Wno-pass-failed -MMD -MP -c $< -o $@

$(WASM)/src/world/built_in.o: $(WORLD_FILES) $(wildcard config/worlds)
$(WASM)/src/world/default_cover.o: src/world/default_cover.json
$(WASM)/src/describe/atlas.o: src/describe/atlas.json
$(WASM)/src/describe/shader/shader.o: $(wildcard src/describe/shader/*.g*)

WASM_EXPORTS = calloc $(shell grep -ohP '^\w.*\Knoisetile_\w+(?=\x28)' include/noisetile.h src/wasm/server.h)

# Below 2 GiB, an address is positive in JavaScript. A stack that comes first traps if it overflows.
$(WASM_MODULE): $(WASM_OBJECTS) $(WASM_LIBRARY_OBJECTS)
	@echo "LINK $@"
	@$(WASM_CC) $(WASM_TARGET) -mexec-model=reactor -s $^ -o $@ $(WASM_EXPORTS:%=-Wl,--export=%) \
	    -Wl,--allow-undefined-file=config/wasm/imports.txt,--export-table \
	    -Wl,--stack-first,-z,stack-size=1048576,--max-memory=2147483648
	@wasm-opt -Oz --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext $@ -o $@

-include $(wildcard $(WASM_OBJECTS:.o=.d))

# ---- The package ----

WASM_SCRIPTS := $(wildcard src/wasm/package/*.js)

$(WASM_NOTICES): config/wasm/notices.sh $(WASM_MODULE)
	@sh $< $(WASM_SOURCES) >$@

$(WASM_PACKAGE): src/wasm/package/package.json $(WASM_SCRIPTS) $(WASM_MODULE) $(WASM_NOTICES) \
    docs/javascript.md $(TEST_MODULES)
	@rm -rf $(WASM)/package
	@install -D -m 644 -t $(WASM)/package $(WASM_SCRIPTS) $(WASM_MODULE) $(WASM_NOTICES)
	@sed -E 's/\[([^][]*)\]\(([a-z-]*\.md[^)]*)\)/\1 (docs\/\2)/g' docs/javascript.md >$(WASM)/package/README.md
	@sed 's/@VERSION@/$(VERSION)/' $< >$(WASM)/package/package.json
	@$(NPM_TOOLS)/tsc --project src/wasm --noEmit false --outDir $(WASM)/package
	@cd $(WASM)/package && npm pack --loglevel=error --pack-destination '$(abspath $(@D))'
