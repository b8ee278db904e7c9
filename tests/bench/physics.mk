# The 3D scenes, for Tumble beside other engines. Each engine is one program: the scenes and an adapter for
# physics/engine.h. To add one, give it a rule like Bullet's and add it to PHYSICS_PEERS.
BENCHMARKS += bench-physics
BENCH_PACKAGES += g++ libbullet-dev

PHYSICS_BENCH := $(BUILD)/objects/tests/bench/physics
PHYSICS_SCENES := $(addprefix $(PHYSICS_BENCH)/,scenes.o speed.o accuracy.o)
PHYSICS_PEERS += $(BUILD)/bench/bullet

$(BUILD)/bench/tumble: $(PHYSICS_BENCH)/main.o $(PHYSICS_SCENES) $(PHYSICS_BENCH)/tumble.o $(BUILD)/libtumble.a
	@mkdir -p $(@D)
	@echo "  LINK $@"
	@$(LINK) $^ $(PHYSICS_LIBS) -o $@

$(BUILD)/bench/bullet: tests/bench/physics/bullet.cpp $(PHYSICS_BENCH)/main.o $(PHYSICS_SCENES)
	@mkdir -p $(@D)
	@echo "  CXX $@"
	@$(CXX) -std=c++17 -O2 -Wall -Wextra -I. $(patsubst -I%,-isystem %,$(shell pkg-config --cflags bullet)) $^ \
		$(shell pkg-config --libs bullet) -o $@

# The accuracy scenes are tests too.
$(BUILD)/unit-tests: $(PHYSICS_SCENES) $(PHYSICS_BENCH)/tumble.o

.PHONY: bench-physics
bench-physics: $(BUILD)/bench/tumble $(PHYSICS_PEERS)
	@tests/bench/physics/compare.sh $^
