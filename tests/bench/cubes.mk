BENCHMARKS += bench-cubes

CUBES := $(BUILD)/bench/cubes

$(CUBES)/bare: tests/bench/cubes/bare.c tests/bench/cubes/cubes.h $(BUILD)/objects/glad.o
	@mkdir -p $(@D)
	@$(COMPILE) $(filter-out %.h,$^) -lSDL2 -lm -o $@

$(CUBES)/tumble: tests/bench/cubes/tumble.c tests/bench/cubes/cubes.h $(BUILD)/libtumble.so $(BUILD)/libtumble_graphics.so
	@mkdir -p $(@D)
	@$(COMPILE) $< -L$(BUILD) -Wl,-rpath,$(abspath $(BUILD)) -ltumble_graphics -ltumble -lSDL2 -o $@

.PHONY: bench-cubes
bench-cubes: $(CUBES)/bare $(CUBES)/tumble
	@tests/bench/cubes/compare.sh $(CUBES)
