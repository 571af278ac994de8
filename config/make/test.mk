# Tests. Each tests/MODULE/test_*.c is a Check program, linked with tests/support/*.c and with the
# other C files of its own folder. Other parts add their goals to TEST_GOALS, with `+=`.

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))
helpers_of = $(patsubst %.c,$(BUILD)/%.o,\
    $(filter-out $(1)test_%,$(wildcard tests/support/*.c $(1)*.c)))

# Left to itself, Node keeps one core free, which is half of a small machine.
NODE_TEST = node --test --test-concurrency=$(shell nproc)

# An instrumented build is slow to make, so it has the narrowest vectors and the widest that run here.
TWO_ISAS = $(filter baseline $(WIDEST_ISA),$(ISAS))

SANITIZE := -O1 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

# In the kernels, checking the scope of every local vector and every pointer to one would add
# minutes. Accesses are still checked against their bounds.
ifeq ($(CFLAGS),$(SANITIZE))
$(foreach isa,$(ISAS),$(BUILD)/src/%.$(isa).o): override CFLAGS += \
    -fno-sanitize-address-use-after-scope -fno-sanitize=null,object-size,pointer-overflow,alignment
endif

# The noise kernels parse and share nothing, so the fuzzers and ThreadSanitizer leave them plain.
ifneq ($(filter -fsanitize=fuzzer% -fsanitize=thread,$(CFLAGS)),)
$(foreach isa,$(ISAS),$(BUILD)/src/noise/%.$(isa).o): private override CFLAGS := -O1
$(foreach isa,$(ISAS),$(BUILD)/src/noise/%.$(isa).o): private precompiled :=
endif

.PHONY: test test-unit test-e2e test-sanitized $(UNIT_TESTS:%=run/%)

test: test-deps ## install what is missing, build, and run the tests
	@$(SUBMAKE) all test-unit
	@$(MAKE) --no-print-directory -j1 test-e2e $(TEST_GOALS)

test-unit: $(UNIT_TESTS:%=run/%) ## run the C tests

$(UNIT_TESTS:%=run/%): run/%: %
	@$<

test-e2e: $(PROGRAM) $(TEST_MODULES) ## test the program from outside
	NOISETILE=$(PROGRAM) $(NODE_TEST) tests/e2e/*.test.mjs

test-sanitized: test-deps ## run the C tests under AddressSanitizer and UBSan
	@$(SUBMAKE) BUILD=$(BUILD)/sanitized ISAS='$(TWO_ISAS)' CFLAGS='$(SANITIZE)' test-unit

$(BUILD)/tests/%.o: WARNINGS := -Wall -Wno-psabi -Itests

# A locale with a decimal comma and a dotless i, built where the test finds it.
LOCALES := $(BUILD)/tests/locale
TEST_PACKAGES += locales

$(LOCALES)/test_locale.o tidy/tests/locale/test_locale.c: LANGUAGE += -DLOCALES='"$(LOCALES)"'
$(LOCALES)/test_locale: $(LOCALES)/tr_TR/LC_NUMERIC

$(LOCALES)/tr_TR/LC_NUMERIC:
	@mkdir -p $(@D)
	localedef -i tr_TR -f ISO-8859-9 $(@D)

.SECONDEXPANSION:
$(UNIT_TESTS): $(BUILD)/%: $(BUILD)/%.o $$(call helpers_of,$$(dir $$*)) $(ARCHIVE)
	@$(LINK) $(shell $(PKG_CONFIG) --libs check)
