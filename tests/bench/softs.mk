# Cloth over a ball and a heap of soft balls, beside Jolt when JOLT names a build of it, as in physics.mk.
BENCHMARKS += bench-softs

SOFT_BENCH := $(addprefix $(BUILD)/objects/tests/bench/softs/,main.o tumble.o)

$(BUILD)/bench/softs: $(SOFT_BENCH) $(BUILD)/objects/tests/bench/softs/no_peer.o $(BUILD)/libtumble.a
	@mkdir -p $(@D)
	@echo "  LINK $@"
	@$(LINK) $^ $(PHYSICS_LIBS) -o $@

$(BUILD)/objects/tests/bench/softs/jolt.o: tests/bench/softs/jolt.cpp tests/bench/softs/scene.h
	@mkdir -p $(@D)
	@echo "  CXX $<"
	@$(CXX) -std=c++17 -O3 -DNDEBUG -Wall -Wextra -I. -isystem $(JOLT)/include $(JOLT_FLAGS) -c $< -o $@

$(BUILD)/bench/softs_jolt: $(SOFT_BENCH) $(BUILD)/objects/tests/bench/softs/jolt.o $(BUILD)/libtumble.a
	@mkdir -p $(@D)
	@echo "  LINK $@"
	@$(CXX) -O3 -pthread $^ $(PEER_FLAGS_jolt) $(PHYSICS_LIBS) -o $@

.PHONY: bench-softs
bench-softs: $(BUILD)/bench/softs$(if $(JOLT),_jolt)
	@$<
