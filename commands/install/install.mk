# make install, make uninstall   under $(DESTDIR)$(PREFIX)
# make dist                      a source archive, in build/
# make deb                       a Debian package, in build/
# make vscode                    the extension for VS Code, in build/vscode

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
ROOT = $(DESTDIR)$(PREFIX)
LIBRARIES := libtumble libtumble_graphics

.PHONY: install uninstall dist deb vscode

# The loader looks in few folders, so programs and bindings are told where the libraries are.
RUN_PATH = $(if $(filter /usr/lib /usr/lib/% /usr/lib64,$(LIBDIR)),,-Wl,-rpath,$${libdir} )
BINDINGS = $(ROOT)/share/tumble/bindings

# $(call pkg_config,name,description,further fields)
pkg_config = printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(LIBDIR)' '' 'Name: $(1)' 'Description: $(2)' \
	'Version: $(VERSION)' 'Cflags: -I$${prefix}/include' 'Libs: -L$${libdir} $(RUN_PATH)-l$(1)' '$(3)' \
	> '$(DESTDIR)$(LIBDIR)/pkgconfig/$(1).pc'
refresh_library_cache = [ -n '$(DESTDIR)' ] || [ $$(id -u) != 0 ] || PATH=$$PATH:/sbin ldconfig
note_missing_players = [ -d $(BUILD)/players ] || echo 'It has no players, so it cannot pack games. Run `make deps players` first for that.'

# Goals that are given together run at the same time.
install deb: $(filter players,$(MAKECMDGOALS))

install: all
	@umask 022 && set -e; \
	install -D $(BUILD)/tumble '$(ROOT)/bin/tumble'; \
	install -D -m 644 -t '$(ROOT)/include/tumble' $(BUILD)/include/tumble/*.h; \
	install -D -m 644 -t '$(DESTDIR)$(LIBDIR)' $(BUILD)/libtumble.a; \
	for library in $(LIBRARIES); do \
		install -m 644 $(BUILD)/$$library.so '$(DESTDIR)$(LIBDIR)'/$$library.so.$(VERSION); \
		ln -sf $$library.so.$(VERSION) '$(DESTDIR)$(LIBDIR)'/$$library.so.$(MAJOR); \
		ln -sf $$library.so.$(MAJOR) '$(DESTDIR)$(LIBDIR)'/$$library.so; \
	done; \
	mkdir -p '$(DESTDIR)$(LIBDIR)/pkgconfig' '$(ROOT)/share/tumble' '$(ROOT)/share/doc/tumble' '$(ROOT)/share/man/man1'; \
	$(call pkg_config,tumble,Rigid-body physics in 2D and 3D,Libs.private: $(PHYSICS_LIBS) -pthread); \
	$(call pkg_config,tumble_graphics,Window and drawing for Tumble,Requires: tumble = $(VERSION)); \
	cp -R --no-preserve=mode examples $(BUILD)/bindings '$(ROOT)/share/tumble'; \
	[ ! -d $(BUILD)/players ] || cp -R --no-preserve=mode $(BUILD)/players '$(ROOT)/share/tumble'; \
	sed -i 's|"libtumble|"$(LIBDIR)/libtumble|' '$(BINDINGS)'/yabasic/* '$(BINDINGS)'/gambas/* '$(BINDINGS)'/purebasic/*; \
	sed -i 's|Library "tumble"|Library "$(LIBDIR)/tumble"|' '$(BINDINGS)'/qb64/*; \
	sed -i 's|^#inclib|#libpath "$(LIBDIR)"\n&|' '$(BINDINGS)'/freebasic/*; \
	cp -R --no-preserve=mode README.md docs '$(ROOT)/share/doc/tumble'; \
	install -m 644 LICENSE '$(ROOT)/share/doc/tumble/copyright'; \
	ln -sf copyright '$(ROOT)/share/doc/tumble/LICENSE'; \
	ln -sfn ../../tumble/examples '$(ROOT)/share/doc/tumble/examples'; \
	sed 's|@VERSION@|$(VERSION)|; s|@PREFIX@|$(PREFIX)|' commands/install/tumble.1 > '$(ROOT)/share/man/man1/tumble.1'; \
	install -D -m 644 commands/install/completion.bash '$(ROOT)/share/bash-completion/completions/tumble'
	@$(refresh_library_cache)
	@echo "Tumble $(VERSION) is installed in $(ROOT). Copy your dialect's binding from $(BINDINGS)."
	@$(note_missing_players)
	@[ -n '$(DESTDIR)' ] || { \
		case ":$$PATH:" in *':$(PREFIX)/bin:'*) ;; *) echo 'To run tumble by name:  export PATH="$(PREFIX)/bin:$$PATH"';; esac; \
		[ "$$(pkg-config --variable=libdir tumble 2>/dev/null)" = '$(LIBDIR)' ] || \
			echo 'To build C programs:    export PKG_CONFIG_PATH="$(LIBDIR)/pkgconfig"'; \
		PATH=$$PATH:/sbin ldconfig -p 2>/dev/null | grep -qF '=> $(LIBDIR)/libtumble.so' || \
			echo 'To run FreeBASIC ones:  export LD_LIBRARY_PATH="$(LIBDIR)"'; }

uninstall:
	@rm -f '$(ROOT)/bin/tumble' '$(ROOT)/share/man/man1/tumble.1' '$(ROOT)/share/bash-completion/completions/tumble' \
		'$(DESTDIR)$(LIBDIR)/libtumble.a' $(foreach library,$(LIBRARIES),'$(DESTDIR)$(LIBDIR)/pkgconfig/$(library:lib%=%).pc' \
		$(foreach end,so so.$(MAJOR) so.$(VERSION),'$(DESTDIR)$(LIBDIR)/$(library).$(end)'))
	@rm -rf '$(ROOT)/include/tumble' '$(ROOT)/share/tumble' '$(ROOT)/share/doc/tumble'
	@$(refresh_library_cache)

dist:
	@tar --exclude=node_modules --sort=name --owner=0 --group=0 --numeric-owner --transform 's|^|tumble-$(VERSION)/|' \
		-czf $(BUILD)/tumble-$(VERSION).tar.gz .ci .clang-format .clang-tidy .gitignore LICENSE Makefile README.md \
		commands core docs examples tests
	@echo "The archive is $(BUILD)/tumble-$(VERSION).tar.gz."

deb: all
	@$(call install_packages,dpkg-dev)
	@rm -rf $(BUILD)/deb
	@+$(MAKE) install DESTDIR=$(BUILD)/deb/debian/tumble PREFIX=/usr \
		LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH) > /dev/null
	@commands/install/package.sh $(BUILD) $(VERSION)
	@$(note_missing_players)

vscode: $(BUILD)/tumble
	@mkdir -p $(BUILD)/vscode && cp commands/install/vscode/* LICENSE $(BUILD)/vscode
	@sed -i 's|@VERSION@|$(VERSION)|' $(BUILD)/vscode/package.json
	@$< lsp --grammar > $(BUILD)/vscode/grammar.json
	@echo "The extension is in $(BUILD)/vscode; docs/editors.md says how to install it."
