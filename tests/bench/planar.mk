# pyramid2d, beside Debian's Box2D. Box2D 3 joins when BOX2D3 names a folder with the include/ and lib/ of a release
# build made elsewhere.
BENCHMARKS += bench-2d
BENCH_PACKAGES += g++ libbox2d-dev

PYRAMID_PEERS := box2d $(if $(BOX2D3),box2d3)
PEER_FLAGS_box2d = -lbox2d
PEER_FLAGS_box2d3 = -isystem $(BOX2D3)/include $(BOX2D3)/lib/libbox2d.a

$(BUILD)/bench/pyramid2d_%: tests/bench/pyramid2d_%.cpp $(BUILD)/objects/tests/bench/pyramid2d.o $(BUILD)/libtumble.a
	@mkdir -p $(@D)
	@echo "  CXX $@"
	@$(CXX) -std=c++17 -O2 -Wall -Wextra -pthread -I. $^ $(PEER_FLAGS_$*) $(PHYSICS_LIBS) -o $@

.PHONY: bench-2d
bench-2d: $(addprefix $(BUILD)/bench/pyramid2d_,$(PYRAMID_PEERS))
	@for program in $^; do $$program || exit; done
