# The 3D scenes, for Tumble beside other engines. Each engine is one program: the scenes and an adapter for
# physics/engine.h. To add one, give it a rule like Bullet's and add it to PHYSICS_PEERS.
BENCHMARKS += bench-physics
BENCH_PACKAGES += g++ libbullet-dev

PHYSICS_BENCH := $(BUILD)/objects/tests/bench/physics
PHYSICS_SCENES := $(addprefix $(PHYSICS_BENCH)/,scenes.o timing.o speed.o games.o accuracy.o)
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

# These join when BOX3D or JOLT names a folder with the include/ and lib/ of a release build made elsewhere.
# JOLT_FLAGS must match how that copy was configured; the default is its own for x86-64.
PHYSICS_PEERS += $(if $(BOX3D),$(BUILD)/bench/box3d) $(if $(JOLT),$(BUILD)/bench/jolt)
JOLT_FLAGS ?= -flto=auto -Wno-maybe-uninitialized -Wno-stringop-overflow -fno-rtti -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c -mfma -DJPH_OBJECT_STREAM
PEER_FLAGS_box3d = -isystem $(BOX3D)/include $(BOX3D)/lib/libbox3d.a
PEER_FLAGS_jolt = -isystem $(JOLT)/include $(JOLT_FLAGS) $(JOLT)/lib/libJolt.a

$(BUILD)/bench/box3d $(BUILD)/bench/jolt: $(BUILD)/bench/%: tests/bench/physics/%.cpp $(PHYSICS_BENCH)/main.o $(PHYSICS_SCENES)
	@mkdir -p $(@D)
	@echo "  CXX $@"
	@$(CXX) -std=c++17 -O3 -DNDEBUG -Wall -Wextra -pthread -I. $^ $(PEER_FLAGS_$*) -o $@

# The accuracy scenes are tests too.
$(BUILD)/unit-tests: $(PHYSICS_SCENES) $(PHYSICS_BENCH)/tumble.o

.PHONY: bench-physics
bench-physics: $(BUILD)/bench/tumble $(PHYSICS_PEERS)
	@tests/bench/physics/compare.sh $^
