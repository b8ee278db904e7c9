BENCHMARKS += bench-calls

$(BUILD)/bench/calls: $(BUILD)/objects/tests/bench/calls.o $(BUILD)/libtumble.so
	@mkdir -p $(@D)
	@$(LINK) $^ -Wl,-rpath,'$$ORIGIN/..' -o $@

.PHONY: bench-calls
bench-calls: $(BUILD)/bench/calls
	@$<
