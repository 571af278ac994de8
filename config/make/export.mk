# Measuring the encoder and the exporter.

TEST_PACKAGES += gdal-bin:gdal_translate python3-gdal sqlite3:sqlite3 time bsdutils:script

.PHONY: bench-export bench-sizes

bench-export: $(PROGRAM) ## time an export on two cores against one
	@sh tests/bench/export.sh $(PROGRAM)

bench-sizes: $(BUILD)/tests/bench/png_sizes ## compare PNG sizes with libpng's, by layer (SEED= picks other tiles)
	@$< $(SEED)

$(BUILD)/tests/bench/png_sizes: $(addprefix $(BUILD)/tests/,bench/png_sizes.o png/sizes.o \
    support/libpng.o support/query.o support/random.o) $(ARCHIVE)
	@$(LINK) $(shell $(PKG_CONFIG) --libs check)

# Any files of a few kB serve as pixels, and start the fuzzer on long inputs.
FUZZ_SEEDS_deflate := config/package
