BENCHMARKS += bench-tiles

$(BUILD)/bench/tiles: tests/bench/tiles.c $(BUILD)/libtumble.so $(BUILD)/libtumble_graphics.so
	@mkdir -p $(@D)
	@$(COMPILE) $< -L$(BUILD) -Wl,-rpath,$(abspath $(BUILD)) -ltumble_graphics -ltumble -o $@

.PHONY: bench-tiles
bench-tiles: $(BUILD)/bench/tiles
	@cp examples/tiled/tiles.* $(BUILD)/bench
	@env -u DISPLAY -u WAYLAND_DISPLAY $< $(BUILD)/bench/map.tmx
