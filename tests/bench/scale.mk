BENCHMARKS += bench-scale

$(BUILD)/bench/scale: $(call objects_in,tests/bench/scale) $(BUILD)/libtumble.so
	@mkdir -p $(@D)
	@$(LINK) $^ -lm -Wl,-rpath,'$$ORIGIN/..' -o $@

# ONLY=text runs the cases whose name contains it.
.PHONY: bench-scale
bench-scale: $(BUILD)/bench/scale
	@$< '$(ONLY)'
