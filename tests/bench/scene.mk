BENCHMARKS += bench-scene

.PHONY: bench-scene
bench-scene: $(BUILD)/tumble
	@tests/bench/scene.sh $< $(BUILD)/bench/scene
