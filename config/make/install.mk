# Installing, and the Debian package. The program embeds all that it serves, so it needs no other
# file to run.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
MAINTAINER ?= The noisetile project

MAN_PAGE := $(BUILD)/noisetile.1
NOTICES := $(BUILD)/NOTICES
INSTALLED_PROGRAM = $(DESTDIR)$(PREFIX)/bin/noisetile
INSTALLED_MAN_PAGE = $(DESTDIR)$(PREFIX)/share/man/man1/noisetile.1
INSTALLED_NOTICES = $(DESTDIR)$(PREFIX)/share/doc/noisetile/NOTICES
INSTALLED_SCHEMA = $(DESTDIR)$(PREFIX)/share/noisetile/world.schema.json
INSTALLED_HEADER = $(DESTDIR)$(PREFIX)/include/noisetile.h
INSTALLED_LIBS = $(DESTDIR)$(LIBDIR)

.PHONY: install install-library uninstall deb test-install

install: $(PROGRAM) $(MAN_PAGE) $(NOTICES) install-library ## install under PREFIX (/usr/local), staged in DESTDIR
	install -D -m 755 $(PROGRAM) '$(INSTALLED_PROGRAM)'
	install -D -m 644 $(MAN_PAGE) '$(INSTALLED_MAN_PAGE)'
	cat $(NOTICES) $(wildcard $(WASM_NOTICES)) | install -D -m 644 /dev/stdin '$(INSTALLED_NOTICES)'
	install -D -m 644 config/world.schema.json '$(INSTALLED_SCHEMA)'

install-library: $(SHARED_LIBRARY) $(STATIC_LIBRARY)
	install -D -m 644 include/noisetile.h '$(INSTALLED_HEADER)'
	install -D -m 644 -t '$(INSTALLED_LIBS)' $^
	ln -sf $(SONAME) '$(INSTALLED_LIBS)/libnoisetile.so'
	sed 's|@INCLUDEDIR@|$(PREFIX)/include|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|; s|@LIBS@|$(LINKED_BY_LIBRARY)|' \
	    config/package/noisetile.pc.in | install -D -m 644 /dev/stdin '$(INSTALLED_LIBS)/pkgconfig/noisetile.pc'

uninstall: ## remove what `make install` put there
	rm -f '$(INSTALLED_PROGRAM)' '$(INSTALLED_MAN_PAGE)' '$(INSTALLED_NOTICES)' \
	    '$(INSTALLED_SCHEMA)' '$(INSTALLED_HEADER)' \
	    $(foreach file,$(SONAME) libnoisetile.so libnoisetile.a pkgconfig/noisetile.pc,'$(INSTALLED_LIBS)/$(file)')
	@for file in '$(INSTALLED_NOTICES)' '$(INSTALLED_SCHEMA)'; do folder=$$(dirname "$$file"); \
	    [ ! -d "$$folder" ] || rmdir --ignore-fail-on-non-empty "$$folder"; done

deb: wasm-module ## build build/noisetile_VERSION_ARCH.deb
	@rm -rf $(BUILD)/deb
	@$(SUBMAKE) install PREFIX=/usr LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH) \
	    DESTDIR=$(BUILD)/deb/debian/noisetile
	@cd $(BUILD)/deb && sh '$(CURDIR)/config/package/deb.sh' $(VERSION) '$(MAINTAINER)' ..

$(MAN_PAGE): config/package/noisetile.1.in config/package/man.awk $(PROGRAM)
	awk -v program=$(PROGRAM) -v version=$(VERSION) -f config/package/man.awk $< >$@

$(NOTICES): config/package/notices.sh src/web/node_modules/.package-lock.json
	@mkdir -p $(@D)
	sh $< src/web/node_modules >$@

test-install: test-deps ## install from the .deb and from a clone, and use what was installed
	@$(INSTALL_PACKAGES) git:git groff-base:groff
	node --test tests/install/*.test.mjs
