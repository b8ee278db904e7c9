BENCHMARKS += bench-basic
BENCH_PACKAGES += lua5.4

.PHONY: bench-basic
bench-basic: $(BUILD)/tumble
	@tests/bench/basic/compare.sh $(BUILD)/tumble
