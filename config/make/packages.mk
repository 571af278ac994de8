# System packages, by their Debian names. `package:command` is satisfied by that command on PATH,
# wherever it came from. Other parts add to TEST_PACKAGES, or call $(INSTALL_PACKAGES) themselves.

INSTALL_PACKAGES := sh config/make/install-packages.sh

BUILD_PACKAGES := gcc:cc libc6-dev pkg-config:pkg-config libmicrohttpd-dev libpng-dev \
    libcjson-dev libdeflate-dev libxxhash-dev libtiff-dev libsqlite3-dev zlib1g-dev \
    libmeshoptimizer-dev ca-certificates nodejs:node npm:npm
WASM_CC ?= clang
WASM_TOOLS := clang:$(WASM_CC) lld:wasm-ld wasi-libc libclang-rt-dev-wasm32 binaryen:wasm-opt dpkg-dev
TEST_PACKAGES := check

.PHONY: deps wasm-deps test-deps

deps: ## install the system packages that the build needs
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES)

wasm-deps:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(WASM_TOOLS)

test-deps:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(TEST_PACKAGES)
