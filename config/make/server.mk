# The page on settings, and the tests of the server that need more than the program: a faulty
# allocator, ThreadSanitizer, nginx, promtool, a container image, or time.

TEST_GOALS += test-faults test-docs-settings

NGINX := nginx-light:/usr/sbin/nginx
WITH_PROGRAM = NOISETILE=$(PROGRAM)

.PHONY: test-faults test-threads test-deploy test-image soak
.PHONY: docs-settings test-docs-settings

test-faults: $(PROGRAM) $(BUILD)/tests/faults/failing_malloc.so ## test the server while allocations fail
	$(WITH_PROGRAM) FAILING_MALLOC=$(abspath $(word 2,$^)) node --test tests/faults/*.test.mjs

$(BUILD)/tests/%.so: tests/%.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) -O2 -shared -fPIC $< -o $@

# ThreadSanitizer's fixed memory layout clashes with the address randomisation of recent kernels.
test-threads: test-deps ## run the library and the server under ThreadSanitizer
	@$(SUBMAKE) BUILD=$(BUILD)/threads ISAS=baseline CFLAGS='-O1 -g1 -fsanitize=thread' \
	    $(BUILD)/threads/noisetile $(BUILD)/threads/tests/library/test_threads
	setarch "$$(uname -m)" -R $(BUILD)/threads/tests/library/test_threads
	NOISETILE=$(BUILD)/threads/noisetile setarch "$$(uname -m)" -R \
	    $(NODE_TEST) tests/e2e/stress.test.mjs tests/e2e/drainage.test.mjs

test-deploy: test-deps ## test config/nginx.conf with three replicas, and /metrics with promtool
	@$(INSTALL_PACKAGES) $(NGINX) libnginx-mod-http-js prometheus:promtool
	@$(SUBMAKE) all
	$(WITH_PROGRAM) node --test tests/deploy/*.test.mjs

test-image: ## build the Dockerfile and test the image, with Docker or else buildah
	sh tests/deploy/image.sh

soak: deps ## hold 1,000 connections, render ten times the cache, and watch memory
	@$(SUBMAKE) all
	$(WITH_PROGRAM) node tests/bench/soak.mjs

SETTINGS_PAGE := $(BUILD)/tests/docs/settings

$(SETTINGS_PAGE): $(SETTINGS_PAGE).o $(ARCHIVE)
	@$(LINK)

docs-settings: $(SETTINGS_PAGE) ## rewrite the table in docs/settings.md from the table of settings
	$< <docs/settings.md >$<.md && cp $<.md docs/settings.md

test-docs-settings: $(SETTINGS_PAGE)
	@$< <docs/settings.md | diff -u docs/settings.md - || { echo "Run make docs-settings"; exit 1; }
