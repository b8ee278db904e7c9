# make test-windows   tries both DLLs under wine through their exported names.
# CI does not call it, because 32-bit wine adds a second architecture to the system's packages.

.PHONY: test-windows
test-windows: windows $(BUILD)/tumble
	@dpkg --print-foreign-architectures | grep -qx i386 || $$([ $$(id -u) = 0 ] || echo sudo) dpkg --add-architecture i386
	@$(call install_packages,wine wine64 wine32:i386)
	@$(BUILD)/tumble run examples/dialects/car.bb --headless > $(BUILD)/car-expected.txt
	@export WINEPREFIX=$(abspath $(BUILD))/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=; \
	for target in 64:x86_64 32:i686; do folder=$(BUILD)/windows$${target%:*}; \
		$${target#*:}-w64-mingw32-gcc-win32 -std=c99 -Wall -Wextra -Werror -I. -I$(BUILD)/include tests/windows/by_name.c \
			-o $$folder/by_name.exe && \
		wine $$folder/by_name.exe tumble.dll $(BUILD)/bindings/blitz3d/tumble.decls | tr -d '\r' | \
			diff $(BUILD)/car-expected.txt - || exit; \
		echo "$$folder/tumble.dll has every command, and drives the car to the same hash."; done
