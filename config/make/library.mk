# libnoisetile. docs/library.md describes it.

# Functions may be added under this soname, and none may change.
SONAME := libnoisetile.so.1
SHARED_LIBRARY := $(BUILD)/$(SONAME)
STATIC_LIBRARY := $(BUILD)/libnoisetile.a
LINKED_BY_LIBRARY = $(shell $(PKG_CONFIG) --libs libpng libcjson libdeflate libxxhash libtiff-4 zlib) $(PLAIN_LIBS)

all: $(SHARED_LIBRARY) $(STATIC_LIBRARY)

# One object holds src/library and what that uses. Only the header's names stay visible in it, so
# that no other can clash with a program's own.
$(BUILD)/libnoisetile.o: $(patsubst %.c,$(BUILD)/%.o,$(wildcard src/library/*.c)) $(ARCHIVE)
	@$(CC) -r -nostdlib $^ -o $@
	@$(OBJCOPY) --wildcard --keep-global-symbol='noisetile_*' $@

$(STATIC_LIBRARY): $(BUILD)/libnoisetile.o
	@rm -f $@
	@$(AR) rcs $@ $<

$(SHARED_LIBRARY): $(BUILD)/libnoisetile.o
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--gc-sections,-z,defs $< \
	    $(LINKED_BY_LIBRARY) -o $@

TEST_GOALS += test-library
TEST_PACKAGES += g++:c++ python3-numpy

.PHONY: test-library

test-library: all $(BUILD)/tests/locale/tr_TR/LC_NUMERIC ## install the library in a temporary folder, and build programs against it
	$(WITH_PROGRAM) BUILD=$(BUILD) node --test tests/library/*.test.mjs
