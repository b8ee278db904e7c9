BENCHMARKS += bench-replay

$(BUILD)/bench-replay: $(BUILD)/objects/tests/bench/replay.o $(BUILD)/libtumble.a
	@echo "  LINK $@"
	@$(LINK) $^ $(PHYSICS_LIBS) -o $@

.PHONY: bench-replay
bench-replay: $(BUILD)/bench-replay
	@$< $(BUILD)/bench.tumble
