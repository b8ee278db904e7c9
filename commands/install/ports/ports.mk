# make players   what `tumble pack` and `tumble replay --web` need, in build/players
# make windows   the whole product for Windows, as a zip in build/
# Both build their libraries once, from Debian's sources, and keep them in TUMBLE_CACHE.

.PHONY: players windows $(addprefix libraries-,windows linux web) $(addprefix player-,windows linux web)

PORTS := commands/install/ports
TUMBLE_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/tumble
PLAYER_PACKAGES := gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 libz-mingw-w64-dev emscripten clang llvm \
	libutfcpp-dev dpkg-dev xz-utils bzip2 debian-archive-keyring
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

# The libraries

# Each is taken from one release of Debian, whatever this system is, since libraries.mk names its files.
PORT_SOURCES := $(addsuffix /bookworm,assimp cjson expat freetype libsdl2 libsdl2-image libsdl2-mixer libsdl2-ttf libxmp \
	libzstd zlib) cgif/trixie
SOURCE_CACHE = $(TUMBLE_CACHE)/sources-$(shell echo $(PORT_SOURCES) | cksum | cut -d' ' -f1)
LIBRARY_CACHE = $(TUMBLE_CACHE)/libraries-$(shell { echo $(PORT_SOURCES); gcc -dumpfullversion; cat $(PORTS)/libraries.mk; } | \
	cksum | cut -d' ' -f1)

# emcc takes longer to start than most files take to compile. Its own SDL headers are those of SDL 1.
WEB_CC = clang $(subst -Xclang -iwithsysroot/include/SDL ,,$(shell emcc --cflags))
TOOLS_windows = CC=x86_64-w64-mingw32-gcc-win32 CXX=x86_64-w64-mingw32-g++-win32 AR=x86_64-w64-mingw32-ar
TOOLS_linux = CC=gcc
TOOLS_web = CC='$(WEB_CC)' AR=llvm-ar

.PHONY: library-sources
library-sources:
	@mkdir -p $(SOURCE_CACHE) && flock $(SOURCE_CACHE) $(PORTS)/sources.sh $(SOURCE_CACHE) $(PORT_SOURCES)

$(addprefix libraries-,windows linux web): libraries-%: library-sources
	@mkdir -p $(LIBRARY_CACHE)/$*
	@+flock $(LIBRARY_CACHE)/$* $(MAKE) -s -C $(LIBRARY_CACHE)/$* -f $(CURDIR)/$(PORTS)/libraries.mk PORT=$* \
		SOURCES=$(SOURCE_CACHE) $(TOOLS_$*)

# These rules run inside a port's own make, whose BUILD and CC are the port's, and whose PORT_LIBRARIES is its folder of
# the cache.

# A player is the tumble program with another main function, from which the linker drops the tools that it never calls.
PLAYER_OBJECTS := $(PLAYER_OBJECT) $(PROGRAM_OBJECTS)
$(PLAYER_OBJECT): | $(BUILD)/glad/src/gl.c

$(BUILD)/linux-player: $(filter-out %/posix/fonts.o,$(PLAYER_OBJECTS)) $(BUILD)/objects/core/os/standalone/fonts.o \
		$(PORT_LIBRARIES)/libplayer.a
	@echo "  LINK $@"
	@$(LINK) -s -Wl,--gc-sections $^ -ldl -lm -o $@

# user32 has a CopyImage and a GetParent too. SDL calls those through their import slots, so ours may hide them.
WINDOWS_LINK = $(LINK) -s -static -Wl,--gc-sections,--allow-multiple-definition,--stack,8388608
WINDOWS_LIBS = $(PORT_LIBRARIES)/libplayer.a $(addprefix -l,gdi32 imm32 ole32 oleaut32 setupapi shell32 uuid version winmm)

$(BUILD)/objects/resources.o: $(PORTS)/resources.rc $(PORTS)/manifest.xml $(ICON)
	@x86_64-w64-mingw32-windres --preprocessor=$(CC) --preprocessor-arg=-E --preprocessor-arg=-xc -I $(PORTS) -I $(dir $(ICON)) $< $@

$(BUILD)/tumble.exe: $(MAIN_OBJECT) $(PROGRAM_OBJECTS) $(BUILD)/objects/resources.o $(PORT_LIBRARIES)/libplayer.a
	@echo "  LINK $@"
	@$(WINDOWS_LINK) $(filter %.o,$^) $(WINDOWS_LIBS) -o $@

$(BUILD)/player.exe: $(PLAYER_OBJECTS) $(BUILD)/objects/resources.o $(PORT_LIBRARIES)/libplayer.a
	@echo "  LINK $@"
	@$(WINDOWS_LINK) -mwindows $(filter %.o,$^) $(WINDOWS_LIBS) -o $@

# It needs no other DLL than Windows' own. Blitz3D looks stdcall functions up by their plain names, while a 32-bit C
# program asks the linker for Name@12. So the import library is made from the names as they were before --kill-at.
$(BUILD)/tumble.dll: $(LIBRARY_OBJECTS)
	@echo "  LINK $@"
	@$(LINK) -shared -static -Wl,--output-def,$(BUILD)/tumble.def $^ $(PHYSICS_LIBS) -o $@
	@$(TARGET)-dlltool --kill-at --dllname $(@F) --input-def $(BUILD)/tumble.def --output-lib $(BUILD)/libtumble.dll.a \
		--temp-prefix $(BUILD)/objects/import
	@$(LINK) -s -shared -static -Wl,--kill-at $^ $(PHYSICS_LIBS) -o $@

$(BUILD)/tumble_graphics.dll: $(GRAPHICS_OBJECTS) $(BUILD)/objects/commands/bridge/client.o $(BUILD)/objects/stateless.a \
		$(BUILD)/tumble.dll $(PORT_LIBRARIES)/libplayer.a
	@echo "  LINK $@"
	@$(WINDOWS_LINK) -shared -Wl,--out-implib,$(BUILD)/libtumble_graphics.dll.a $(filter %.o %/stateless.a,$^) \
		$(BUILD)/tumble.dll $(WINDOWS_LIBS) -o $@

# Debian's emcc finds its node modules only if Node.js is Debian's too.
EMCC = NODE_PATH=/usr/share/nodejs emcc -O2 -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=33554432 -sTOTAL_STACK=8388608
$(BUILD)/player.js: $(PLAYER_OBJECTS) $(PORT_LIBRARIES)/libplayer.a $(PORTS)/page-library.js
	@echo "  LINK $@"
	@$(EMCC) $(filter %.o %.a,$^) --js-library $(PORTS)/page-library.js -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createPlayer \
		-sASYNCIFY -sASYNCIFY_IMPORTS=page_wait,page_wait_for_monitor -sASYNCIFY_STACK_SIZE=262144 \
		-sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sEXPORTED_RUNTIME_METHODS=FS -sEXPORTED_FUNCTIONS=_main,_malloc,_free \
		-sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE='$$autoResumeAudioContext,$$dynCall' -o $@

# The checksum tells `tumble pack` which build this is.
$(BUILD)/web-player: $(PORTS)/page.html $(PORTS)/page-storage.js $(PORTS)/page.js $(BUILD)/player.js
	@{ cat $<; echo '<script>'; cat $(filter %.js,$^); echo '</script>'; echo "<!-- $$(cat $(BUILD)/generated/checksum.c) -->"; \
		printf '<script id="player" type="application/octet-stream">%s</script>\n' "$$(gzip -9n < $(BUILD)/player.wasm | base64 -w0)"; } > $@

# The ports

# MinGW aligns the stack to 16 bytes at most. Its isnan and isfinite set off a warning, as does C99's printf.
WINDOWS_FLAGS := -isystem $(BUILD)/cross/include -D__USE_MINGW_ANSI_STDIO=1 -Wa,-muse-unaligned-vector-move \
	-Wno-float-conversion -Wno-format
port_settings = BUILD=$(BUILD)/$(1) PORT_LIBRARIES=$(LIBRARY_CACHE)/$(2) \
	MODULE_FLAGS='-isystem $(LIBRARY_CACHE)/$(2)/include -DSDL_DISABLE_IMMINTRIN_H -DSDL_MAIN_HANDLED -DDECLSPEC= -DCJSON_HIDE_SYMBOLS -DXML_STATIC'
PORT_windows64 = $(call port_settings,windows64,windows) ICON=$(BUILD)/cross/tumble.ico CC=x86_64-w64-mingw32-gcc-win32 \
	AR=x86_64-w64-mingw32-ar CFLAGS=-O2 CPPFLAGS='$(WINDOWS_FLAGS)'
PORT_windows32 = BUILD=$(BUILD)/windows32 MODULE_FLAGS= CC=i686-w64-mingw32-gcc-win32 \
	CFLAGS='-O2 -msse2 -mfpmath=sse -mstackrealign' CPPFLAGS='$(WINDOWS_FLAGS)'
PORT_web = $(call port_settings,web,web) CC='$(WEB_CC)' CFLAGS='-O2 -msimd128 -D__SSE__ -D__SSE2__' \
	REQUIRED='$(filter-out -fPIC -pthread,$(REQUIRED))'

# MinGW does not look in /usr/include, which has the rest of this machine's headers too.
$(BUILD)/cross/include/xxhash.h:
	@mkdir -p $(@D) && cp /usr/include/xxhash.h $@

$(BUILD)/cross/tumble.ico: $(PORTS)/icon.bb | $(BUILD)/tumble
	@mkdir -p $(@D) && cp $< $(@D) && $(BUILD)/tumble run $(@D)/icon.bb --headless

place_player = mkdir -p $(BUILD)/players && cp $(1) $(BUILD)/players/$(@:player-%=%)-player

player-windows: libraries-windows $(BUILD)/cross/include/xxhash.h $(BUILD)/cross/tumble.ico
	@+$(MAKE) $(PORT_windows64) $(BUILD)/windows64/player.exe
	@$(call place_player,$(BUILD)/windows64/player.exe)

# It shares the objects of the tumble program.
player-linux: libraries-linux $(BUILD)/tumble
	@+$(MAKE) PORT_LIBRARIES=$(LIBRARY_CACHE)/linux $(BUILD)/linux-player
	@$(call place_player,$(BUILD)/linux-player)

player-web: libraries-web
	@+$(MAKE) $(PORT_web) $(BUILD)/web/web-player
	@$(call place_player,$(BUILD)/web/web-player)

players:
	@$(call install_packages,$(PLAYER_PACKAGES))
	@+$(MAKE) $(PARALLEL) player-web player-windows player-linux
	@echo "The players are in $(BUILD)/players, where tumble pack finds them."

.PHONY: windows64-files windows32-files windows-zip
windows64-files: player-windows
	@+$(MAKE) $(PORT_windows64) $(addprefix $(BUILD)/windows64/,tumble.exe tumble.dll tumble_graphics.dll)
windows32-files: $(BUILD)/cross/include/xxhash.h
	@+$(MAKE) $(PORT_windows32) $(BUILD)/windows32/tumble.dll
windows-zip: player-web player-linux windows64-files windows32-files
	@$(PORTS)/zip.sh $(BUILD) $(VERSION) $(LIBRARY_CACHE)/windows $(SOURCE_CACHE)

windows:
	@$(call install_packages,$(PLAYER_PACKAGES) gcc-mingw-w64-i686-win32 zip)
	@+$(MAKE) $(PARALLEL) windows-zip
