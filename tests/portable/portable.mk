# make test-portable   checks the golden hashes and files under other compilers, ARM64 and Windows
# make golden          rewrites them after SIMULATION_VERSION has risen; add UNRELEASED=1 if no release has that version

.PHONY: test-portable golden portable-checks

PORTABLE_PACKAGES := gcc-mingw-w64-x86-64-win32 libz-mingw-w64-dev libxxhash-dev gcc libc6-dev \
	zlib1g-dev clang wine wine64 gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user

# These rules run inside a variant's own make, whose BUILD and CC are the variant's.

PORTABLE_OBJECTS := $(call objects_of,tests/portable/main.c tests/unit/replay/golden_scenes.c)

$(BUILD)/portable: $(PORTABLE_OBJECTS) $(LIBRARY_OBJECTS)
	@echo "  LINK $@"
	@$(LINK) $^ $(PHYSICS_LIBS) -o $@

$(BUILD)/portable.exe: $(PORTABLE_OBJECTS) $(BUILD)/tumble.dll
	@echo "  LINK $@"
	@$(LINK) -static $(PORTABLE_OBJECTS) $(BUILD)/libtumble.dll.a -o $@

# What the variants need from this machine

# Installing ARM64's zlib would make the whole system multi-architecture, so it is only unpacked here.
ARM_APT = apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User=$$(id -un) \
	-o Dir::State::Lists=$$PWD/lists -o Dir::State::status=/dev/null -o Dir::Cache=$$PWD
$(BUILD)/cross/arm64/libz.a:
	@rm -rf $(@D) && mkdir -p $(@D)/apt/lists/partial
	@cd $(@D)/apt && $(ARM_APT) update && $(ARM_APT) download zlib1g-dev && dpkg-deb -x zlib1g-dev_*.deb .
	@cp $(@D)/apt/usr/lib/aarch64-linux-gnu/libz.a $@ && rm -r $(@D)/apt

# A later release in miniature: softer contacts, and the next simulation version.
$(BUILD)/cross/later/core/dynamics/tuning.h: core/dynamics/tuning.h
	@mkdir -p $(@D)
	@sed 's/^#define CONTACT_HERTZ .*/#define CONTACT_HERTZ 23.0f/' $< > $@
$(BUILD)/cross/later/core/replay/version.h: core/replay/version.h
	@mkdir -p $(@D)
	@sed 's/^\(#define SIMULATION_VERSION\) \(.*\)/\1 (\2 + 1)/' $< > $@

# The variants. None has graphics, and SDL's flags would bring this machine's headers into a cross build.

VARIANT_gcc-O0 := CC=gcc CFLAGS=-O0
VARIANT_clang-O0 := CC=clang CFLAGS=-O0
VARIANT_clang-O2 := CC=clang CFLAGS=-O2
VARIANT_arm64 := CC=aarch64-linux-gnu-gcc CFLAGS=-O2 LDFLAGS='-static -L$(BUILD)/cross/arm64'
VARIANT_later := CC=gcc CFLAGS=-O0 CPPFLAGS='-iquote $(BUILD)/cross/later'
UNIX_VARIANTS := gcc-O0 clang-O0 clang-O2 arm64 later

variant-arm64: $(BUILD)/cross/arm64/libz.a
variant-later: $(BUILD)/cross/later/core/dynamics/tuning.h $(BUILD)/cross/later/core/replay/version.h
.PHONY: $(addprefix variant-,$(UNIX_VARIANTS) windows64)
$(addprefix variant-,$(UNIX_VARIANTS)): variant-%:
	@+$(MAKE) BUILD=$(BUILD)/$* MODULE_FLAGS= $(VARIANT_$*) $(BUILD)/$*/portable
# It shares its objects with `make windows`.
variant-windows64: $(BUILD)/cross/include/xxhash.h
	@+$(MAKE) $(PORT_windows64) $(BUILD)/windows64/portable.exe

portable-checks: $(BUILD)/portable $(addprefix variant-,$(UNIX_VARIANTS) windows64)
	@tests/portable/check.sh $(BUILD)

test-portable:
	@$(call install_packages,$(PORTABLE_PACKAGES))
	@+$(MAKE) $(PARALLEL) portable-checks

golden: all $(BUILD)/unit-tests
	@TUMBLE_REWRITE_GOLDEN=$(if $(UNRELEASED),unreleased,released) $(BUILD)/unit-tests replay/golden
