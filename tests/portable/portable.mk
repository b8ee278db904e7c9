# make windows         cross-builds tumble.dll for 64-bit and 32-bit Windows, under build/
# make test-portable   checks the golden hashes and files under other compilers, ARM64 and Windows
# make golden          rewrites them after SIMULATION_VERSION has risen; add UNRELEASED=1 if no release has that version

.PHONY: windows test-portable golden portable-checks

WINDOWS_PACKAGES := gcc-mingw-w64-x86-64-win32 libz-mingw-w64-dev libxxhash-dev gcc libc6-dev
PORTABLE_PACKAGES := $(WINDOWS_PACKAGES) zlib1g-dev clang wine wine64 gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

# These rules run inside a variant's own make, whose BUILD and CC are the variant's.

PORTABLE_OBJECTS := $(call objects_of,tests/portable/main.c tests/unit/replay/golden_scenes.c)

$(BUILD)/portable: $(PORTABLE_OBJECTS) $(LIBRARY_OBJECTS)
	@echo "  LINK $@"
	@$(LINK) $^ $(PHYSICS_LIBS) -o $@

# It needs no other DLL than Windows' own. Blitz3D looks stdcall functions up by their plain names.
$(BUILD)/tumble.dll: $(LIBRARY_OBJECTS)
	@echo "  LINK $@"
	@$(LINK) -shared -static -Wl,--kill-at,--out-implib,$(BUILD)/libtumble.dll.a $^ $(PHYSICS_LIBS) -o $@

$(BUILD)/portable.exe: $(PORTABLE_OBJECTS) $(BUILD)/tumble.dll
	@echo "  LINK $@"
	@$(LINK) -static $(PORTABLE_OBJECTS) $(BUILD)/libtumble.dll.a -o $@

# What the variants need from this machine

# MinGW does not look in /usr/include, which has the rest of this machine's headers too.
$(BUILD)/cross/include/xxhash.h:
	@mkdir -p $(@D) && cp /usr/include/xxhash.h $@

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

# MinGW aligns the stack to 16 bytes at most, and its isnan and isfinite set off a warning.
WINDOWS_FLAGS := -isystem $(BUILD)/cross/include -D__USE_MINGW_ANSI_STDIO=1 -Wa,-muse-unaligned-vector-move \
	-Wno-float-conversion
VARIANT_gcc-O0 := CC=gcc CFLAGS=-O0
VARIANT_clang-O0 := CC=clang CFLAGS=-O0
VARIANT_clang-O2 := CC=clang CFLAGS=-O2
VARIANT_arm64 := CC=aarch64-linux-gnu-gcc CFLAGS=-O2 LDFLAGS='-static -L$(BUILD)/cross/arm64'
VARIANT_later := CC=gcc CFLAGS=-O0 CPPFLAGS='-iquote $(BUILD)/cross/later'
VARIANT_windows64 := CC=x86_64-w64-mingw32-gcc-win32 CFLAGS=-O2 CPPFLAGS='$(WINDOWS_FLAGS)'
VARIANT_windows32 := CC=i686-w64-mingw32-gcc-win32 CFLAGS='-O2 -msse2 -mfpmath=sse -mstackrealign' \
	CPPFLAGS='$(WINDOWS_FLAGS)'
UNIX_VARIANTS := gcc-O0 clang-O0 clang-O2 arm64 later

variant-arm64: $(BUILD)/cross/arm64/libz.a
variant-later: $(BUILD)/cross/later/core/dynamics/tuning.h $(BUILD)/cross/later/core/replay/version.h
variant-windows64 variant-windows32: $(BUILD)/cross/include/xxhash.h
.PHONY: $(addprefix variant-,$(UNIX_VARIANTS) windows64 windows32)
$(addprefix variant-,$(UNIX_VARIANTS)): variant-%:
	@+$(MAKE) BUILD=$(BUILD)/$* MODULE_FLAGS= $(VARIANT_$*) $(BUILD)/$*/portable
variant-windows64 variant-windows32: variant-%:
	@+$(MAKE) BUILD=$(BUILD)/$* MODULE_FLAGS= $(VARIANT_$*) $(BUILD)/$*/tumble.dll $(if $(filter %64,$*),$(BUILD)/$*/portable.exe)

windows:
	@$(call install_packages,$(WINDOWS_PACKAGES) gcc-mingw-w64-i686-win32)
	@+$(MAKE) $(PARALLEL) variant-windows64 variant-windows32
	@echo "The libraries are $(BUILD)/windows64/tumble.dll and $(BUILD)/windows32/tumble.dll."

portable-checks: $(BUILD)/portable $(addprefix variant-,$(UNIX_VARIANTS) windows64)
	@tests/portable/check.sh $(BUILD)

test-portable:
	@$(call install_packages,$(PORTABLE_PACKAGES))
	@+$(MAKE) $(PARALLEL) portable-checks

golden: all $(BUILD)/unit-tests
	@TUMBLE_REWRITE_GOLDEN=$(if $(UNRELEASED),unreleased,released) $(BUILD)/unit-tests replay/golden
