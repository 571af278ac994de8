# Compiling and linking. CFLAGS, CPPFLAGS and LDFLAGS are the user's.

CFLAGS ?= -O2 -g1
PKG_CONFIG ?= pkg-config
OBJCOPY ?= objcopy

# Goals that install packages build in a second make, which sees them, on all cores.
SUBMAKE = $(MAKE) --no-print-directory --output-sync $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

# Expanded late, since `make run` may only just have installed the libraries.
LIBRARIES := libmicrohttpd libpng libcjson libdeflate libxxhash libtiff-4 sqlite3 zlib
PLAIN_LIBS := -lmeshoptimizer -lm -pthread # which pkg-config does not know
LIBRARY_CFLAGS = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(LIBRARIES)))
LIBRARY_LIBS = $(shell $(PKG_CONFIG) --libs $(LIBRARIES)) $(PLAIN_LIBS)

# -ffp-contract=off makes every instruction set round alike. The flags after it let loops be vectors.
LANGUAGE := -std=c11 -D_GNU_SOURCE -DNT_VERSION='"$(VERSION)"' -Isrc -Iinclude -pthread \
    -ffp-contract=off -fno-math-errno -fno-trapping-math -fopenmp-simd
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wno-psabi
# The program and the shared library are linked from the same objects.
SHAREABLE := -fPIC -fno-semantic-interposition -ffunction-sections
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(SHAREABLE) $(LIBRARY_CFLAGS) $(CPPFLAGS) $(CFLAGS) \
    -MMD -MP -c $< -o $@
LINK = $(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(LIBRARY_LIBS) -o $@

# A file named *.isa.c is compiled once for each instruction set; see src/simd/vector.h.
# ISAS may leave out any but the baseline, for a build that is quicker to make.
ISAS = baseline$(if $(filter x86_64-%,$(shell $(CC) -dumpmachine 2>/dev/null)), avx2 avx512)
ISA_FLAGS_avx2 := -mavx2 -mbmi2
ISA_FLAGS_avx512 := -mavx512f -mavx512bw -mavx512dq -mavx512vl -mbmi2
LANGUAGE += $(ISAS:%=-DNT_WITH_%)

# `make run` adds only this processor's widest set to those that were built before.
WIDEST_ISA = $(lastword $(sort $(shell grep -soP 'avx2|avx512(?=vl)' /proc/cpuinfo)))
BUILT_ISAS := $(file <$(BUILD)/isas)
ISAS_TO_RUN = $(filter baseline $(WIDEST_ISA) $(BUILT_ISAS),$(ISAS))

SOURCES := $(filter-out src/wasm/%,$(wildcard src/*/*.c src/*/*/*.c))
ISA_SOURCES := $(filter %.isa.c,$(SOURCES))
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(ISA_SOURCES) src/app/main.c,$(SOURCES))) \
    $(foreach isa,$(ISAS),$(ISA_SOURCES:%.isa.c=$(BUILD)/%.$(isa).o))

# Everything but main(), for the program and the tests alike.
ARCHIVE := $(BUILD)/everything.a

$(PROGRAM): $(BUILD)/src/app/main.o $(ARCHIVE)
	$(LINK)

$(ARCHIVE): $(OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

# Rewritten when the sets change, since the other objects hold tables of the kernels.
$(BUILD)/isas:
	@mkdir -p $(@D)
	@echo $(ISAS) >$@
ifneq ($(ISAS),$(BUILT_ISAS))
.PHONY: $(BUILD)/isas
endif

# The Makefile has the version.
$(BUILD)/%.o: %.c Makefile config/make/compile.mk $(BUILD)/isas
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE)

# Most kernels take less time to compile than the intrinsics' header, so that is precompiled.
precompiled = -include $(BUILD)/$(1).h

define isa_rules
$$(BUILD)/$(1).h.gch: $$(BUILD)/$(1).h src/simd/vector.h
	@$$(COMPILE) -DNT_ISA_SUFFIX=$(1) $$(ISA_FLAGS_$(1))

$$(BUILD)/$(1).h: config/make/compile.mk
	@mkdir -p $$(@D)
	@echo '#include "simd/vector.h"' >$$@

$$(BUILD)/%.$(1).o: %.isa.c $$(BUILD)/$(1).h.gch
	@mkdir -p $$(@D)
	@echo "CC $$< ($(1))"
	@$$(COMPILE) -DNT_ISA_SUFFIX=$(1) $$(ISA_FLAGS_$(1)) $$(call precompiled,$(1))
endef
$(foreach isa,$(ISAS),$(eval $(call isa_rules,$(isa))))

-include $(wildcard $(BUILD)/src/*/*.d $(BUILD)/src/*/*/*.d $(BUILD)/tests/*/*.d)
