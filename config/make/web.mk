# The map page and an export's page: their own files and their libraries', embedded in the program.

# npm installs beside each package.json, once for every build folder, and writes this file last.
%/node_modules/.package-lock.json: %/package.json %/package-lock.json
	cd $* && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

WEB_MODULES := src/web/node_modules/.package-lock.json
MAPLIBRE := src/web/node_modules/maplibre-gl
MAPLIBRE_FILES := $(addprefix $(MAPLIBRE)/dist/maplibre-gl,.mjs -worker.mjs .css)
PAGE_FILES := $(sort $(wildcard $(addprefix src/web/page/*.,html css js svg)))

# What renders in a static site. Once `make wasm` has made the module, every build keeps it current.
SITE_FILES := $(addprefix src/wasm/package/,instance.js local-server.js pool.js worker.js) \
    $(if $(wildcard $(WASM_MODULE)),$(WASM_MODULE) $(WASM_NOTICES))

# The editor's libraries. Browsers import by path alone, so the imports between their files change.
EDITOR_LIBRARIES := $(addprefix $(BUILD)/web/,terra-draw.mjs terra-draw-maplibre-gl-adapter.mjs jsonc-parser.mjs)

$(BUILD)/web/%.mjs: $(WEB_MODULES)
	@mkdir -p $(@D)
	@sed -e 's,from"terra-draw",from"./terra-draw.mjs",' -e '/^\/\/# sourceMappingURL/d' \
	    $(<D)/$*/dist/$*.modern.js >$@

$(BUILD)/web/jsonc-parser.mjs: $(WEB_MODULES)
	@mkdir -p $(@D)
	@sed '/^import /d' $(addprefix $(<D)/jsonc-parser/lib/esm/impl/,scanner.js parser.js) >$@

$(BUILD)/web/assets.inc: $(PAGE_FILES) $(SITE_FILES) $(EDITOR_LIBRARIES) $(WEB_MODULES) config/make/embed-web.sh
	@mkdir -p $(@D)
	@echo "EMBED src/web/page"
	@sh config/make/embed-web.sh $(@D) $(PAGE_FILES) $(SITE_FILES) $(MAPLIBRE_FILES) $(EDITOR_LIBRARIES) >$@

$(BUILD)/src/web/assets.o tidy/src/web/assets.c: $(BUILD)/web/assets.inc
$(BUILD)/src/web/assets.o tidy/src/web/assets.c: LANGUAGE += -I$(BUILD)/web

# An export's page holds MapLibre and the PMTiles reader, and so their notices too.
$(NOTICES): $(wildcard config/package/licences/*)
$(BUILD)/src/web/export_page.o: $(wildcard src/web/export/*) $(WEB_MODULES) $(NOTICES)
$(BUILD)/src/web/export_page.o tidy/src/web/export_page.c: LANGUAGE += -DNT_NOTICES='"$(NOTICES)"'
