# What is recorded of the terrain: pinned samples, and the pictures in docs/worlds.md.

TEST_PACKAGES += netpbm:pngtopam

.PHONY: pins docs-worlds

pins: test-deps $(PROGRAM) $(TEST_MODULES) ## give values to the lines of tests/e2e/pins.txt that have none
	ADD_PINS=1 NOISETILE=$(PROGRAM) node --test tests/e2e/pins.test.mjs

docs-worlds: $(PROGRAM) browser ## renew the pictures in docs/worlds.md from its own JSON
	@$(INSTALL_PACKAGES) imagemagick:montage
	@rm -rf $(BUILD)/world-steps && mkdir $(BUILD)/world-steps
	$(IN_BROWSER) node tests/docs/world-pictures.mjs $(BUILD)/world-steps
