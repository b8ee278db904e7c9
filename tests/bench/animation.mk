BENCHMARKS += bench-animation

.PHONY: bench-animation
bench-animation: $(BUILD)/tumble
	@tests/bench/animation.sh $< $(BUILD)/bench/animation
