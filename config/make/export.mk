# Measuring the encoder and the exporter, and testing exports on clusters.

TEST_PACKAGES += gdal-bin:gdal_translate python3-gdal sqlite3:sqlite3 time bsdutils:script

.PHONY: test-cluster bench-export bench-shards bench-sizes

test-cluster: test-deps $(TEST_MODULES) ## run config/export.sbatch on Slurm, and check config/export-job.yaml
	@$(INSTALL_PACKAGES) slurmctld slurmd slurm-client munge libnss-wrapper
	@$(SUBMAKE) all
	NOISETILE=$(PROGRAM) node --test tests/cluster/*.test.mjs

bench-export: $(PROGRAM) ## time an export on two cores against one
	@sh tests/bench/export.sh $(PROGRAM)

bench-shards: $(PROGRAM) ## measure the balance of 16 shards, and the cost of a planet to zoom 12
	@NOISETILE=$(PROGRAM) node tests/bench/shards.mjs balance world=terra layer=terrarium --zoom 0-6
	@NOISETILE=$(PROGRAM) node tests/bench/shards.mjs planet world=terra layer=terrarium
	@NOISETILE=$(PROGRAM) node tests/bench/shards.mjs planet world=terra layer=satellite

bench-sizes: $(BUILD)/tests/bench/png_sizes ## compare PNG sizes with libpng's, by layer (SEED= picks other tiles)
	@$< $(SEED)

$(BUILD)/tests/bench/png_sizes: $(addprefix $(BUILD)/tests/,bench/png_sizes.o png/sizes.o \
    support/libpng.o support/query.o support/random.o) $(ARCHIVE)
	@$(LINK) $(shell $(PKG_CONFIG) --libs check)

# Any files of a few kB serve as pixels, and start the fuzzer on long inputs.
FUZZ_SEEDS_deflate := config/package
