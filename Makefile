# make            the tumble program, the libraries and their headers, under build/
# make deps       installs the Debian or Ubuntu packages that are missing
# make run        the car example
# make test       the tests; ONLY=text runs those whose folder/file/name contains it
# make bench      the benchmarks
# make docs       rewrites docs/reference/ from the declarations
# make lint       clang-format and clang-tidy; FILES=... for only some. make format rewrites the files instead.

BUILD ?= build
CFLAGS ?= -O2 -g1
JOBS := $(shell nproc 2>/dev/null || echo 1)

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.SECONDARY:
.DEFAULT_GOAL := all

PACKAGES := gcc libc6-dev binutils pkg-config python3-glad zlib1g-dev libxxhash-dev libsdl2-dev libsdl2-image-dev \
	libsdl2-ttf-dev libsdl2-mixer-dev libassimp-dev libcgif-dev fonts-dejavu-core libegl1 libegl-mesa0 libgl1 \
	libgl1-mesa-dri check xvfb xauth xdotool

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
	@$(call install_packages,$(PACKAGES) $(MORE_PACKAGES))
	$(if $(LATER_GOALS),@+$(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) $(LATER_GOALS))
else

# Flags

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef \
	-Wformat=2 -Wwrite-strings
GRAPHICS_MODULES := sdl2 SDL2_image SDL2_ttf
MODULE_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(GRAPHICS_MODULES) 2>/dev/null))
INCLUDES := -I. -I$(BUILD) -I$(BUILD)/include -isystem $(BUILD)/glad/include $(MODULE_FLAGS) -D_XOPEN_SOURCE=700 \
	-D_DEFAULT_SOURCE -DBUILD_FOLDER='"$(BUILD)"'
# Results must not depend on the compiler: nothing is fused, whatever CFLAGS says.
REQUIRED := -std=c17 -ffp-contract=off -fno-fast-math -fno-math-errno -fPIC -fvisibility=hidden -pthread
COMPILE = $(CC) $(WARNINGS) $(CFLAGS) $(REQUIRED) $(INCLUDES) $(CPPFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread -Wl,--as-needed
PHYSICS_LIBS := -lz -lm
GRAPHICS_LIBS := $(shell pkg-config --libs $(GRAPHICS_MODULES) 2>/dev/null) -lSDL2_mixer -lassimp -lcgif -ldl

# A file named *_lanes.c is compiled once for each SIMD path.
LANE_PATHS := scalar $(if $(filter aarch64%,$(shell $(CC) -dumpmachine 2>/dev/null)),neon,sse2 avx2)
LANE_FLAGS_scalar := -DLANES_SCALAR
LANE_FLAGS_sse2 := -DLANES_SSE2
LANE_FLAGS_avx2 := -DLANES_AVX2 -mavx2
LANE_FLAGS_neon := -DLANES_NEON

# Sources

sources_in = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
objects_of = $(patsubst %.c,$(BUILD)/objects/%.o,$(filter-out %_lanes.c,$(1))) \
	$(foreach path,$(LANE_PATHS),$(patsubst %.c,$(BUILD)/objects/%.$(path).o,$(filter %_lanes.c,$(1))))
objects_in = $(call objects_of,$(call sources_in,$(1)))

OBJECTS := $(call objects_in,core)
TEST_OBJECTS := $(call objects_in,tests/unit)

all: $(OBJECTS)

# Rewritten only when its text changes, so that new flags rebuild everything and a removed file relinks.
remember = $(shell mkdir -p $(BUILD); echo '$(2)' | cmp -s - $(BUILD)/$(1) || echo '$(2)' > $(BUILD)/$(1))$(BUILD)/$(1)
FLAGS_RECORD := $(call remember,flags.txt,$(subst ',,$(COMPILE) $(LINK)))

$(BUILD)/objects/%.o: %.c $(FLAGS_RECORD) | $(BUILD)/glad/src/gl.c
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

$(BUILD)/glad/src/gl.c:
	@echo "  GEN $(BUILD)/glad"
	@/usr/bin/glad --quiet --api gl:core=3.3 --extensions '' --reproducible --out-path $(BUILD)/glad c

$(BUILD)/objects/glad.o: $(BUILD)/glad/src/gl.c $(FLAGS_RECORD)
	@$(COMPILE) -w -c $< -o $@

# Tests

$(BUILD)/unit-tests: $(TEST_OBJECTS) $(OBJECTS) $(BUILD)/objects/glad.o
	@$(LINK) $(filter %.o,$^) $(GRAPHICS_LIBS) $(PHYSICS_LIBS) $(shell pkg-config --libs check) -o $@

test: $(BUILD)/unit-tests
	@$(BUILD)/unit-tests '$(ONLY)'

FILES ?= $(shell find core commands tests examples -name '*.[ch]' 2>/dev/null)
format:
	@clang-format -i $(FILES)

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)
endif
