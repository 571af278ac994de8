# Installing, and the Debian package. The program embeds all that it serves, so it needs no other
# file to run.

PREFIX ?= /usr/local
MAINTAINER ?= The noisetile project

MAN_PAGE := $(BUILD)/noisetile.1
NOTICES := $(BUILD)/NOTICES
INSTALLED_PROGRAM = $(DESTDIR)$(PREFIX)/bin/noisetile
INSTALLED_MAN_PAGE = $(DESTDIR)$(PREFIX)/share/man/man1/noisetile.1
INSTALLED_NOTICES = $(DESTDIR)$(PREFIX)/share/doc/noisetile/NOTICES
INSTALLED_SCHEMA = $(DESTDIR)$(PREFIX)/share/noisetile/world.schema.json

.PHONY: install uninstall deb test-install

install: $(PROGRAM) $(MAN_PAGE) $(NOTICES) ## install under PREFIX (/usr/local), staged in DESTDIR
	install -D -m 755 $(PROGRAM) '$(INSTALLED_PROGRAM)'
	install -D -m 644 $(MAN_PAGE) '$(INSTALLED_MAN_PAGE)'
	install -D -m 644 $(NOTICES) '$(INSTALLED_NOTICES)'
	install -D -m 644 config/world.schema.json '$(INSTALLED_SCHEMA)'

uninstall: ## remove what `make install` put there
	rm -f '$(INSTALLED_PROGRAM)' '$(INSTALLED_MAN_PAGE)' '$(INSTALLED_NOTICES)' \
	    '$(INSTALLED_SCHEMA)'
	@for file in '$(INSTALLED_NOTICES)' '$(INSTALLED_SCHEMA)'; do folder=$$(dirname "$$file"); \
	    [ ! -d "$$folder" ] || rmdir --ignore-fail-on-non-empty "$$folder"; done

deb: deps ## build build/noisetile_VERSION_ARCH.deb
	@$(INSTALL_PACKAGES) dpkg-dev
	@rm -rf $(BUILD)/deb
	@$(SUBMAKE) install PREFIX=/usr DESTDIR=$(BUILD)/deb/debian/noisetile
	@cd $(BUILD)/deb && sh '$(CURDIR)/config/package/deb.sh' $(VERSION) '$(MAINTAINER)' ..

$(MAN_PAGE): config/package/noisetile.1.in config/package/man.awk $(PROGRAM)
	awk -v program=$(PROGRAM) -v version=$(VERSION) -f config/package/man.awk $< >$@

$(NOTICES): config/package/notices.sh src/web/node_modules/.package-lock.json
	@mkdir -p $(@D)
	sh $< src/web/node_modules >$@

test-install: test-deps ## install from the .deb and from a clone, and use what was installed
	@$(INSTALL_PACKAGES) git:git groff-base:groff
	node --test tests/install/*.test.mjs
