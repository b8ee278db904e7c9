# make            the tumble program, the libraries and their headers, under build/
# make deps       installs the Debian packages that are missing; `make deps run` leaves out the tests'
# make run        the car example
# make test       the tests; ONLY=text runs those whose folder/file/name contains it
# make test-sanitized   the same under ASan and UBSan
# make test-threads, test-soak, test-fuzz, coverage   see the .mk files in tests/soak, tests/fuzz and tests/coverage
# make bench      the benchmarks
# make install    see commands/install/install.mk, also for uninstall, dist and deb
# make players    what `tumble pack` needs; see commands/install/ports/ports.mk, also for windows
# make test-portable, test-ports   see the .mk files in tests/portable and tests/ports
# make docs       rewrites docs/reference/ from the declarations
# make lint       clang-format and clang-tidy; FILES=... for only some. make format rewrites the files instead.

VERSION := 2.0.0
# Of the libraries' interface. It rises only if programs that were linked with an older library would no longer run.
MAJOR := 1

BUILD ?= build
CFLAGS ?= -O2 -g1
JOBS := $(shell nproc 2>/dev/null || echo 1)

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.SECONDARY:
.DEFAULT_GOAL := all

PACKAGES := gcc libc6-dev binutils pkg-config python3-glad zlib1g-dev libxxhash-dev libsdl2-dev libsdl2-image-dev \
	libsdl2-ttf-dev libsdl2-mixer-dev libassimp-dev libcgif-dev libfontconfig-dev libstb-dev libcjson-dev \
	libexpat1-dev libzstd-dev \
	fonts-dejavu-core libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libfluidsynth3 timgm6mb-soundfont
TEST_PACKAGES := check neovim xvfb x11-xkb-utils xauth xdotool yabasic gambas3-scripter g++ ibus ibus-hangul dbus-daemon

# $(call install_packages,names) asks for root only if something is missing.
install_packages = missing=$$(for name in $(1); do \
	dpkg-query -W -f='$${Status}\n' $$name 2>/dev/null | grep -q 'ok installed' || echo $$name; done); \
	[ -z "$$missing" ] || { sudo=$$([ $$(id -u) = 0 ] || echo sudo); $$sudo apt-get update && \
	$$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $$missing; }

.PHONY: all deps run test docs lint format clean

# What pkg-config says is only right once the packages are there, so the other goals wait for a make of their own.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
LATER_GOALS := $(filter-out deps,$(MAKECMDGOALS))
.PHONY: $(LATER_GOALS)
$(LATER_GOALS): deps
	@:
deps:
	@command -v dpkg-query >/dev/null && command -v apt-get >/dev/null || { echo "make deps needs apt, as on Debian 12 and 13." \
		"Install this system's equivalents of these, and run make without deps: $(PACKAGES)"; exit 1; }
	@$(call install_packages,python3-glad)
	@version=$$(dpkg-query -W -f='$${Version}' python3-glad); dpkg --compare-versions "$$version" ge 2 || { \
		echo "This system is too old to build Tumble: its python3-glad is $$version, and Tumble needs 2." \
		"Debian 12 and 13 have it."; exit 1; }
	@$(call install_packages,$(PACKAGES) $(if $(filter test% lint,$(or $(LATER_GOALS),test)),$(TEST_PACKAGES)) $(MORE_PACKAGES))
	$(if $(LATER_GOALS),@+$(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) $(LATER_GOALS))
else

# Flags

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef \
	-Wformat=2 -Wwrite-strings
GRAPHICS_MODULES := sdl2 SDL2_image SDL2_ttf fontconfig
# Otherwise SDL.h includes every x86 intrinsic, which takes longer to read than most of our files.
MODULE_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(GRAPHICS_MODULES) 2>/dev/null)) \
	-DSDL_DISABLE_IMMINTRIN_H
INCLUDES := -I. -I$(BUILD) -I$(BUILD)/include -isystem $(BUILD)/glad/include $(MODULE_FLAGS) -D_XOPEN_SOURCE=700 \
	-D_DEFAULT_SOURCE -DTUMBLE_VERSION='"$(VERSION)"' -DBUILD_FOLDER='"$(BUILD)"'
# Results must not depend on the compiler: nothing is fused, whatever CFLAGS says.
REQUIRED := -std=c17 -ffp-contract=off -fno-fast-math -fno-math-errno -fPIC -fvisibility=hidden -pthread
COMPILE = $(CC) $(WARNINGS) $(CFLAGS) $(REQUIRED) $(INCLUDES) $(CPPFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread -Wl,--as-needed
PHYSICS_LIBS := -lz -lm
GRAPHICS_LIBS := $(shell pkg-config --libs $(GRAPHICS_MODULES) 2>/dev/null) -lSDL2_mixer -lstb -lcjson -lexpat -lzstd -lcgif -ldl

TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
# The folders of core/os that are for the target's system. A file hides those of the same name in later folders.
SYSTEMS := $(if $(findstring mingw,$(TARGET)),windows,$(if $(filter wasm%,$(TARGET)),web standalone) posix)
SYSTEM_FILES := $(sort $(notdir $(wildcard $(SYSTEMS:%=core/os/%/*.c))))
system_sources = $(foreach name,$(1),$(firstword $(wildcard $(SYSTEMS:%=core/os/%/$(name)))))

# A file named *_lanes.c is compiled once for each SIMD path.
LANE_PATHS := scalar $(if $(filter aarch64%,$(TARGET)),neon,sse2 $(if $(filter wasm%,$(TARGET)),,avx2))
LANE_FLAGS_scalar := -DLANES_SCALAR
LANE_FLAGS_sse2 := -DLANES_SSE2
LANE_FLAGS_avx2 := -DLANES_AVX2 -mavx2
LANE_FLAGS_neon := -DLANES_NEON
LANE_OBJECTS := $(addprefix $(BUILD)/objects/%_lanes.,$(addsuffix .o,$(LANE_PATHS)))

# Sources

sources_in = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
objects_of = $(patsubst %.c,$(BUILD)/objects/%.o,$(filter-out %_lanes.c,$(1))) \
	$(foreach path,$(LANE_PATHS),$(patsubst %.c,$(BUILD)/objects/%.$(path).o,$(filter %_lanes.c,$(1))))
objects_in = $(call objects_of,$(call sources_in,$(1)))

# Files that declare commands, and the code that the generator writes for them.
declaring_in = $(shell grep -ls '^/\*: ' /dev/null $(call sources_in,$(1)))
generated_for = $(patsubst commands/%.c,$(BUILD)/generated/%.o,$(call declaring_in,$(1)))
DECLARING := $(call declaring_in,commands/physics commands/replay commands/scene commands/graphics commands/runtime)

# libtumble has no window or BASIC strings, starts no process, catches no signal and loads no library.
OS_BEYOND_LIBRARY := $(call system_sources,child.c console.c display.c fonts.c interrupt.c library.c module.c search.c)
OS_SOURCES := $(filter-out $(OS_BEYOND_LIBRARY),$(sort $(wildcard core/os/*.c)) $(call system_sources,$(SYSTEM_FILES)))

# libtumble is the sum of these three. The graphics library links what it needs of the first again, for itself.
STATE := core/base/handle.c $(wildcard commands/dispatch/*.c) commands/bridge/table.c commands/scene/current.c
STATELESS_OBJECTS := $(call objects_of,$(filter-out $(STATE),$(wildcard commands/*.c) $(OS_SOURCES) $(call sources_in, \
	core/base core/collision core/dynamics core/replay core/scene commands/physics commands/replay commands/scene))) \
	$(BUILD)/generated/kinds.o $(BUILD)/generated/checksum.o
STATE_OBJECTS := $(call objects_of,$(STATE)) $(BUILD)/generated/kind_tests.o $(BUILD)/generated/logged_commands.o
PHYSICS_COMMAND_OBJECTS := $(call generated_for,commands/physics commands/replay commands/scene)
LIBRARY_OBJECTS := $(STATELESS_OBJECTS) $(STATE_OBJECTS) $(PHYSICS_COMMAND_OBJECTS)

GRAPHICS_OBJECTS := $(call objects_in,core/media core/desktop core/render commands/graphics) \
	$(call objects_of,$(OS_BEYOND_LIBRARY)) $(call generated_for,commands/graphics) $(BUILD)/objects/glad.o
MAIN_OBJECT := $(BUILD)/objects/commands/tools/main.o
PLAYER_OBJECT := $(BUILD)/objects/commands/tools/player.o
PROGRAM_OBJECTS := $(LIBRARY_OBJECTS) $(GRAPHICS_OBJECTS) $(call generated_for,commands/runtime) \
	$(filter-out $(MAIN_OBJECT) $(PLAYER_OBJECT),$(call objects_in,core/basic commands/runtime commands/tools)) \
	$(BUILD)/generated/all_commands.o
TEST_OBJECTS := $(call objects_in,tests/unit)

all: $(BUILD)/tumble $(BUILD)/libtumble.so $(BUILD)/libtumble.a $(BUILD)/libtumble_graphics.so

# Rewritten only when its text changes, so that new flags rebuild everything and a removed file is noticed.
remember = $(if $(subst x$(2),,x$(strip $(file <$(BUILD)/$(1)))),$(shell mkdir -p $(BUILD))$(file >$(BUILD)/$(1),$(2)))$(BUILD)/$(1)
FLAGS_RECORD := $(call remember,flags.txt,$(strip $(COMPILE) $(LINK)))
DECLARING_RECORD := $(call remember,declaring.txt,$(DECLARING))
OBJECTS_RECORD := $(call remember,objects.txt,$(strip $(PROGRAM_OBJECTS) $(TEST_OBJECTS)))

# Generated code

# The generator runs on this machine, whatever the target is.
HOST_CC ?= gcc
GENERATOR_SOURCES := $(wildcard commands/generate/*.c) commands/vocabulary.c core/base/array.c core/base/memory.c \
	core/base/encoding.c $(addprefix core/os/,file.c folder.c path.c save.c posix/file.c posix/folder.c)
$(BUILD)/generate: $(GENERATOR_SOURCES) $(wildcard commands/generate/*.h) commands/vocabulary.h
	@echo "  CC  $@"
	@$(HOST_CC) -std=c17 -D_XOPEN_SOURCE=700 $(WARNINGS) $(filter -Werror,$(CFLAGS)) -I. $(GENERATOR_SOURCES) -o $@

# Included below, so make generates first, then starts again and sees only the files that really changed.
$(BUILD)/generated/done.mk: $(BUILD)/generate $(DECLARING) $(DECLARING_RECORD)
	@echo "  GEN $(@D)"
	@$(BUILD)/generate code $(BUILD) $(DECLARING)
	@touch $@

HEADERS := $(sort $(shell find core commands -name '*.h'))
$(BUILD)/generated/checksum.c: $(HEADERS) $(BUILD)/generated/kinds.h
	@echo "const char sources_checksum[] = \"$$(cat $^ | cksum)\";" > $@

$(BUILD)/glad/src/gl.c:
	@echo "  GEN $(BUILD)/glad"
	@/usr/bin/glad --quiet --api gl:core=3.3 --extensions '' --reproducible --out-path $(BUILD)/glad c

REFERENCE ?= docs/reference
docs: $(BUILD)/generate
	@rm -rf $(REFERENCE)
	@$(BUILD)/generate reference $(REFERENCE) $(DECLARING)

# Compiling

$(BUILD)/objects/%.o: %.c $(FLAGS_RECORD)
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(COMPILE) -MMD -MP -c $< -o $@

define lane_rule
$$(BUILD)/objects/%.$(1).o: %.c $$(FLAGS_RECORD)
	@mkdir -p $$(@D)
	@echo "  CC  $$< ($(1))"
	@$$(COMPILE) $$(LANE_FLAGS_$(1)) -MMD -MP -c $$< -o $$@
endef
$(foreach path,$(LANE_PATHS),$(eval $(call lane_rule,$(path))))

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c $(FLAGS_RECORD)
	@$(COMPILE) -MMD -MP -c $< -o $@

$(BUILD)/objects/glad.o: $(BUILD)/glad/src/gl.c $(FLAGS_RECORD)
	@mkdir -p $(@D)
	@$(COMPILE) -w -c $< -o $@

$(filter-out $(LIBRARY_OBJECTS),$(PROGRAM_OBJECTS)) $(TEST_OBJECTS): | $(BUILD)/glad/src/gl.c

# Tests spend their time in the product, so optimising them would only slow the build.
$(TEST_OBJECTS): private CPPFLAGS += -O0

# Programs that load a sanitized library must have the sanitizer's own loaded first.
HOST_ENVIRONMENT = $(if $(filter -fsanitize%,$(CFLAGS)),ASAN_OPTIONS=detect_leaks=0 LD_PRELOAD=$(shell $(CC) -print-file-name=libasan.so))
$(foreach name,libraries dialects install,$(BUILD)/objects/tests/unit/commands/$(name).o tidy-tests/unit/commands/$(name).c): \
	private CPPFLAGS += -DHOST_COMPILER='"$(CC) $(filter -fsanitize%,$(CFLAGS))"' -DHOST_ENVIRONMENT='"$(HOST_ENVIRONMENT)"'

# Linking

$(BUILD)/tumble: $(MAIN_OBJECT) $(PROGRAM_OBJECTS) $(OBJECTS_RECORD)
	@echo "  LINK $@"
	@$(LINK) $(filter %.o,$^) $(GRAPHICS_LIBS) $(PHYSICS_LIBS) -o $@

$(BUILD)/libtumble.so: $(LIBRARY_OBJECTS) $(OBJECTS_RECORD)
	@echo "  LINK $@"
	@$(LINK) -shared -Wl,-z,defs,-Bsymbolic-functions,-soname,$(@F).$(MAJOR) $(filter %.o,$^) $(PHYSICS_LIBS) -o $@
	@ln -sf $(@F) $@.$(MAJOR)

# One object with its inner names made local, so that the archive too exports only commands.
$(BUILD)/libtumble.a: $(LIBRARY_OBJECTS) $(OBJECTS_RECORD)
	@echo "  LINK $@"
	@$(CC) -r -nostdlib $(filter %.o,$^) -o $(BUILD)/objects/tumble.o
	@$$($(CC) -print-prog-name=objcopy) --localize-hidden $(BUILD)/objects/tumble.o
	@rm -f $@ && $(AR) rcs $@ $(BUILD)/objects/tumble.o

# LoadPhysicsScene reads with BASIC's parser.
$(BUILD)/objects/stateless.a: $(STATELESS_OBJECTS) $(call objects_in,core/basic) $(OBJECTS_RECORD)
	@rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

# The linker would export these three of its own.
$(BUILD)/exports.map:
	@echo '{ local: _edata; _end; __bss_start; };' > $@

$(BUILD)/libtumble_graphics.so: | $(BUILD)/exports.map
$(BUILD)/libtumble_graphics.so: $(GRAPHICS_OBJECTS) $(BUILD)/objects/commands/bridge/client.o \
		$(BUILD)/objects/stateless.a $(BUILD)/libtumble.so
	@echo "  LINK $@"
	@$(LINK) -shared -Wl,-z,defs,-Bsymbolic-functions,-soname,$(@F).$(MAJOR),-rpath,'$$ORIGIN' \
		-Wl,--version-script,$(BUILD)/exports.map $^ $(GRAPHICS_LIBS) $(PHYSICS_LIBS) -o $@
	@ln -sf $(@F) $@.$(MAJOR)

run: $(BUILD)/tumble
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ]; then $(BUILD)/tumble run examples/car.bb; else \
		echo "There is no display, so the car drives itself." && \
		$(BUILD)/tumble run examples/car.bb --headless --frames 225 --keys 200:30-225 \
			--screenshot $(BUILD)/car.png --record $(BUILD)/car.tumble && \
		echo "The last frame is in $(BUILD)/car.png, and the log in $(BUILD)/car.tumble." && \
		echo "Check the log with: $(BUILD)/tumble replay $(BUILD)/car.tumble --verify"; fi

# Tests

$(BUILD)/unit-tests: $(TEST_OBJECTS) $(PROGRAM_OBJECTS) $(OBJECTS_RECORD)
	@echo "  LINK $@"
	@$(LINK) $(filter %.o,$^) $(GRAPHICS_LIBS) $(PHYSICS_LIBS) $(shell pkg-config --libs check) -o $@

# More shards than cores, so that none is idle while the slowest tests run.
SHARD_COUNT := $(if $(ONLY),1,$(shell echo $$((2 * $(JOBS) + 1))))
SHARDS := $(addprefix test-shard-,$(shell seq $(SHARD_COUNT)))
.PHONY: $(SHARDS) test-sanitized bench
test: $(SHARDS)
$(SHARDS): test-shard-%: all $(BUILD)/unit-tests
	@TEST_SHARD=$*/$(SHARD_COUNT) $(BUILD)/unit-tests '$(ONLY)'

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
# In a SIMD kernel these checks keep every lane in memory, which takes minutes to compile and to run. ASan still sees each
# access to the heap.
ifneq ($(findstring $(SANITIZERS),$(CFLAGS)),)
$(LANE_OBJECTS): private REQUIRED += -fno-sanitize=null,alignment,object-size,pointer-overflow \
	-fno-sanitize-address-use-after-scope
endif
# LeakSanitizer guesses where a loaded library keeps its thread-local variables, and now and then crashes on a wrong guess.
test-sanitized:
	@+LSAN_OPTIONS=suppressions=$(CURDIR)/tests/unit/support/leaks.txt:print_suppressions=0:intercept_tls_get_addr=0 \
		$(MAKE) BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g1 $(SANITIZERS) -DTUMBLE_VALIDATE' test

include commands/install/install.mk commands/install/ports/ports.mk

# Each fragment adds its targets to BENCHMARKS, and what they need to BENCH_PACKAGES.
include $(wildcard tests/*/*.mk)

# One at a time, so that none disturbs another's timing.
bench:
	@$(call install_packages,$(PACKAGES) $(BENCH_PACKAGES))
	@+$(MAKE) -j$(JOBS) all
	@+for benchmark in $(BENCHMARKS); do $(MAKE) -j1 $$benchmark || exit; done

# Style

FILES ?= $(shell find core commands tests examples -name node_modules -prune -o \( -name '*.[ch]' -o -name '*.cpp' \) -print 2>/dev/null)
# How far the analyser follows each function. Its own default, 225000, takes about three times as long.
ANALYZER_NODES ?= 40000
TIDY_TARGETS := $(addprefix tidy-,$(filter %.c,$(FILES)))
tidy-tests/windows/% tidy-core/os/windows/%: private CPPFLAGS += --target=x86_64-w64-mingw32 -isystem /usr/x86_64-w64-mingw32/include
tidy-core/os/windows/%: private INCLUDES := -I.
.PHONY: $(TIDY_TARGETS)
lint: $(TIDY_TARGETS)
	@clang-format --dry-run --Werror $(FILES)
$(TIDY_TARGETS): tidy-%: $(BUILD)/glad/src/gl.c
	@report=$$(clang-tidy --quiet $* -- -std=c17 $(WARNINGS) $(INCLUDES) $(CPPFLAGS) \
		-Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES) \
		$(if $(filter %_lanes.c,$*),$(LANE_FLAGS_$(word 2,$(LANE_PATHS)))) 2>&1) || { echo "$$report"; exit 1; }

format:
	@clang-format -i $(FILES)

clean:
	rm -rf $(BUILD)

ifneq ($(filter-out clean format test-sanitized bench,$(or $(MAKECMDGOALS),all)),)
include $(BUILD)/generated/done.mk
-include $(shell find $(BUILD)/objects $(BUILD)/generated -name '*.d' 2>/dev/null)
endif
endif
