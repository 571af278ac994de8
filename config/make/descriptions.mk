# The documents that describe terrain, and what is written from the parameter table.

$(BUILD)/src/http/openapi/openapi.o: $(wildcard src/http/openapi/*.json)
$(BUILD)/src/describe/atlas.o: src/describe/atlas.json
$(BUILD)/src/describe/shader/shader.o: $(wildcard src/describe/shader/*.g*)

PARAMETERS_PAGE := $(BUILD)/tests/docs/parameters
TEST_GOALS += test-docs-parameters

.PHONY: docs-parameters test-docs-parameters

$(PARAMETERS_PAGE): $(PARAMETERS_PAGE).o $(ARCHIVE)
	@$(LINK)

docs-parameters: $(PARAMETERS_PAGE) ## rewrite docs/parameters.md from the parameter table
	$< > docs/parameters.md

test-docs-parameters: $(PARAMETERS_PAGE)
	@$< | diff -u docs/parameters.md - || { echo "Stale: run make docs-parameters"; exit 1; }

.PHONY: test-shader

# Godot draws nothing when headless, so it gets a virtual display and Mesa's software driver.
test-shader: $(PROGRAM) ## pass the shaders through glslangValidator, and run one in Debian's Godot
	@$(INSTALL_PACKAGES) glslang-tools:glslangValidator godot3:godot3 $(VIRTUAL_DISPLAY)
	$(WITH_PROGRAM) xvfb-run -a node --test tests/shader/*.test.mjs
