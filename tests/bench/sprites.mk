BENCHMARKS += bench-sprites

$(BUILD)/bench/sprites: tests/bench/sprites.c $(BUILD)/libtumble.so $(BUILD)/libtumble_graphics.so
	@mkdir -p $(@D)
	@$(COMPILE) $< -L$(BUILD) -Wl,-rpath,$(abspath $(BUILD)) -ltumble_graphics -ltumble -lSDL2 -o $@

.PHONY: bench-sprites
bench-sprites: $(BUILD)/bench/sprites
	@env -u DISPLAY -u WAYLAND_DISPLAY $<
