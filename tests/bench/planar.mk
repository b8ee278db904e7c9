# pyramid2d, beside Debian's Box2D.
BENCHMARKS += bench-2d
BENCH_PACKAGES += g++ libbox2d-dev

$(BUILD)/bench/pyramid2d: tests/bench/pyramid2d.c tests/bench/pyramid2d_box2d.cpp tests/bench/pyramid2d.h $(BUILD)/libtumble.a
	@mkdir -p $(@D)
	@$(COMPILE) -c $< -o $@.o
	@$(CXX) -O2 -I. -pthread $@.o $(filter %.cpp %.a,$^) -lbox2d $(PHYSICS_LIBS) -o $@

.PHONY: bench-2d
bench-2d: $(BUILD)/bench/pyramid2d
	@$<
