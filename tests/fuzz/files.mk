# What the log and world targets share: the code in files/, and the tests' random scripts of commands.
FUZZ_SCRIPT_SOURCES := tests/unit/replay/script.c tests/unit/support/test.c
FUZZ_SEEDS_SOURCE := tests/fuzz/files/seeds.c

$(BUILD)/log-fuzzer $(BUILD)/world-fuzzer $(BUILD)/fuzz-seeds: private PHYSICS_LIBS += $(shell pkg-config --libs check)
$(BUILD)/log-fuzzer $(BUILD)/world-fuzzer: \
	$(call objects_of,$(FUZZ_SCRIPT_SOURCES) $(filter-out $(FUZZ_SEEDS_SOURCE),$(wildcard tests/fuzz/files/*.c)))

$(foreach name,log world scene,fuzz-$(name) test-fuzz-$(name)): $(BUILD)/fuzz-seeds
$(BUILD)/fuzz-seeds: $(call objects_of,$(FUZZ_SEEDS_SOURCE) $(FUZZ_SCRIPT_SOURCES) tests/unit/replay/golden_scenes.c \
		tests/unit/replay/tour.c) \
		$(PROGRAM_OBJECTS)
	@echo "  LINK $@"
	@$(LINK) $^ $(GRAPHICS_LIBS) $(PHYSICS_LIBS) -o $@
