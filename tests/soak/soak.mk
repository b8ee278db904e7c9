# make test-soak      ten million creates and frees, and an hour of recorded play, in flat memory; huge files under a cap
# make test-threads   the tests of threads, under ThreadSanitizer

RUNNER_OBJECTS := $(call objects_of,$(wildcard tests/unit/support/*.c) tests/unit/replay/logs.c \
	tests/unit/replay/golden_scenes.c) $(LIBRARY_OBJECTS)

# For tests/unit/support/heap.c.
$(BUILD)/unit-tests $(BUILD)/soak-tests $(BUILD)/thread-tests: private PHYSICS_LIBS += \
	-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free,--wrap=handle_create

$(BUILD)/soak-tests: $(call objects_in,tests/soak)
$(BUILD)/thread-tests: $(call objects_of,tests/unit/replay/threads.c tests/unit/base/pool.c)
$(BUILD)/soak-tests $(BUILD)/thread-tests: $(RUNNER_OBJECTS)
	@echo "  LINK $@"
	@$(LINK) $^ $(PHYSICS_LIBS) $(shell pkg-config --libs check) -o $@

.PHONY: test-soak test-threads
test-soak: $(BUILD)/soak-tests
	@$<

# ThreadSanitizer cannot start if addresses are randomised as widely as some kernels do it.
test-threads:
	@+$(MAKE) BUILD=$(BUILD)/threads CFLAGS='-O1 -g1 -fsanitize=thread' $(BUILD)/threads/thread-tests
	@TSAN_OPTIONS=halt_on_error=1 $$(setarch -R true 2>/dev/null && echo setarch -R) $(BUILD)/threads/thread-tests
