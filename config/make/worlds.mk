# Every file in config/worlds is built into the program. Its name must be a C identifier.

WORLD_FILES := $(sort $(wildcard config/worlds/*.json))
LANGUAGE += -DNT_BUILT_IN_WORLDS='$(patsubst config/worlds/%.json,WORLD(%),$(WORLD_FILES))'

# The folder itself changes when a file leaves it.
$(BUILD)/src/world/catalog.o: $(WORLD_FILES) $(wildcard config/worlds)

FUZZ_SEEDS_world := config/worlds
