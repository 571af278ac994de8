# The tests of the page and of map clients, the JavaScript linters, and the docs' screenshots.

TEST_MODULES := tests/node_modules/.package-lock.json
NPM_TOOLS := tests/node_modules/.bin

TEST_GOALS += test-browser
LINT_GOALS += lint-javascript

# Set CHROMIUM to use another browser. Expanded late, since it may only just have been installed.
# The headless shell opens a page sooner, since it has no window to furnish.
CHROMIUM ?= $(shell command -v chromium-headless-shell || command -v chromium)
IN_BROWSER = NOISETILE=$(PROGRAM) CHROMIUM='$(CHROMIUM)'
VIRTUAL_DISPLAY := xvfb:xvfb-run xauth:xauth libgl1 libegl1 libgl1-mesa-dri

.PHONY: browser test-browser test-firefox screenshots lint-javascript

# Ubuntu packages Chromium only as a snap, which no container can run. There, Playwright fetches
# a build of its own, and uses it since CHROMIUM is empty.
browser: $(TEST_MODULES)
ifneq ($(CHROMIUM),)
else ifneq ($(shell grep -is '^ID.*ubuntu' /etc/os-release),)
	$(NPM_TOOLS)/playwright-core install --with-deps chromium-headless-shell
else
	@$(INSTALL_PACKAGES) chromium-headless-shell
endif

test-browser: $(PROGRAM) browser ## test the page and the map clients' recipes, in Chromium and GDAL
	@$(INSTALL_PACKAGES) gdal-bin:gdal_translate curl:curl
	$(IN_BROWSER) $(NODE_TEST) tests/browser/*.test.mjs

# Firefox has no WebGL when headless, so it gets a virtual display and Mesa's software driver.
test-firefox: $(PROGRAM) $(TEST_MODULES) ## test the page's main path in Debian's Firefox
	@$(INSTALL_PACKAGES) firefox-esr:firefox-esr $(VIRTUAL_DISPLAY)
	NOISETILE=$(PROGRAM) FIREFOX="$$(command -v firefox-esr)" xvfb-run -a node --test \
	    tests/browser/tour.test.mjs

screenshots: $(PROGRAM) browser ## renew the pictures of the page in docs/images
	@$(INSTALL_PACKAGES) fonts-inter fonts-noto-core
	$(IN_BROWSER) node tests/browser/screenshots.mjs docs/images

lint-javascript: $(TEST_MODULES) src/web/node_modules/.package-lock.json
	$(NPM_TOOLS)/eslint --config tests/eslint.config.js --max-warnings 0 .
	$(NPM_TOOLS)/tsc --project src/web
	$(NPM_TOOLS)/tsc --project src/wasm
