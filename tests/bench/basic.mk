BENCHMARKS += bench-basic bench-basic-scaling
BENCH_PACKAGES += lua5.4

.PHONY: bench-basic bench-basic-scaling
bench-basic: $(BUILD)/tumble
	@tests/bench/basic/compare.sh $(BUILD)/tumble

bench-basic-scaling: $(BUILD)/tumble
	@tests/bench/basic/scaling.sh $(BUILD)/tumble
