# make test-ports   runs tumble.exe and a packed .exe under wine, a packed Linux program, and packed pages in Chromium.
#                   ONLY=text runs the tests whose name contains it. The pictures that they saw are left in build/ports.
# make lint-web     ESLint on all the JavaScript, and tsc on the page's
# make bench-web    the pile in WebAssembly, beside the native SSE2 path

.PHONY: test-ports lint-web bench-web ports-checks
BENCHMARKS += bench-web

# Node.js from its own makers has npm inside it, and conflicts with Debian's package of that name.
NODE_PACKAGES = $(if $(shell command -v npm),,npm)

# Beside the tests, because that is where Node.js looks.
tests/ports/node_modules/.package-lock.json: tests/ports/package-lock.json
	@$(call install_packages,$(NODE_PACKAGES))
	@cd tests/ports && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error > /dev/null && touch node_modules/.package-lock.json

lint-web: tests/ports/node_modules/.package-lock.json
	@tests/ports/node_modules/.bin/eslint --config tests/ports/eslint.config.mjs commands tests/ports
	@tests/ports/node_modules/.bin/tsc --project tests/ports

ports-checks: tests/ports/node_modules/.package-lock.json
	@BUILD=$(abspath $(BUILD)) VERSION=$(VERSION) node --test-reporter=spec $(if $(ONLY),--test-name-pattern='$(ONLY)') \
		tests/ports/all.mjs

test-ports:
	@$(call install_packages,chromium wine wine64 xvfb xdotool x11-xkb-utils unzip $(NODE_PACKAGES))
	@+$(MAKE) windows
	@+$(MAKE) ports-checks

# In the web port's own make. It is linked as the player is, so that it bears ASYNCIFY's cost too.
$(BUILD)/pile.js: $(PHYSICS_BENCH)/main.o $(PHYSICS_SCENES) $(PHYSICS_BENCH)/tumble.o $(LIBRARY_OBJECTS) $(PORT_LIBRARIES)/libplayer.a
	@echo "  LINK $@"
	@$(EMCC) $^ -sENVIRONMENT=node -sASYNCIFY -sSINGLE_FILE -sEXIT_RUNTIME -o $@

bench-web: $(BUILD)/bench/tumble
	@$(call install_packages,$(PLAYER_PACKAGES))
	@+$(MAKE) $(PARALLEL) libraries-web
	@+$(MAKE) $(PARALLEL) $(PORT_web) $(BUILD)/web/pile.js
	@echo "The pile on one thread, in ms a step:"
	@echo "  native SSE2  $$(TUMBLE_SIMD=sse2 $< pile 1 | cut -f1)"
	@echo "  WebAssembly  $$(node $(BUILD)/web/pile.js pile 1 | cut -f1)"
