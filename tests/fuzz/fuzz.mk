# libFuzzer targets, under ASan and UBSan. A target is a folder here with a target.c, and may also hold:
#   inputs/      small inputs that once broke something
#   seeds.sh     called with the tumble program and a folder, which it fills with valid inputs to start from
#   dictionary   words to try
#   options      more of libFuzzer's flags
#   brief-runs   how many inputs the short search tries, if not 3000
# make fuzz-NAME     searches for FUZZ_SECONDS, keeping what it learns in build/fuzz/NAME/ for the next search
# make test-fuzz     runs each target's inputs/, then a short search that is the same every time

FUZZ_TARGETS := $(patsubst tests/fuzz/%/target.c,%,$(wildcard tests/fuzz/*/target.c))
FUZZ_SECONDS ?= 1200
FUZZ_BUILD := $(BUILD)/fuzz

# These programs are linked by the inner make, whose BUILD is FUZZ_BUILD.
define fuzzer_rule
$$(BUILD)/$(1)-fuzzer: $$(call objects_of,$$(wildcard tests/fuzz/*.c tests/fuzz/$(1)/*.c)) $$(PROGRAM_OBJECTS)
	@echo "  LINK $$@"
	@$$(LINK) -fsanitize=fuzzer $$^ $$(GRAPHICS_LIBS) $$(PHYSICS_LIBS) -o $$@
endef
$(foreach name,$(FUZZ_TARGETS),$(eval $(call fuzzer_rule,$(name))))

# The engine compares only its own indices, which teaches a search nothing, and its kernels hardly branch.
ifneq ($(filter -fsanitize=fuzzer-no-link,$(CFLAGS)),)
$(BUILD)/objects/core/collision/%.o $(BUILD)/objects/core/dynamics/%.o: private REQUIRED += -fno-sanitize-coverage=trace-cmp
$(LANE_OBJECTS): private REQUIRED += -fno-sanitize=fuzzer-no-link
endif

build_fuzzers = $(call install_packages,clang libclang-rt-dev llvm) && $(MAKE) BUILD=$(FUZZ_BUILD) CC=clang \
	CFLAGS='-O1 -g1 $(filter -Werror,$(CFLAGS)) $(SANITIZERS) -fsanitize=fuzzer-no-link' $(patsubst %,$(FUZZ_BUILD)/%-fuzzer,$(1))

.PHONY: fuzzers test-fuzz $(addprefix fuzz-,$(FUZZ_TARGETS)) $(addprefix test-fuzz-,$(FUZZ_TARGETS))
fuzzers:
	@+$(call build_fuzzers,$(FUZZ_TARGETS))

$(addprefix fuzz-,$(FUZZ_TARGETS)): fuzz-%: $(BUILD)/tumble
	@+$(call build_fuzzers,$*)
	@tests/fuzz/run.sh $(BUILD) $* $(FUZZ_SECONDS)

test-fuzz: $(addprefix test-fuzz-,$(FUZZ_TARGETS))
$(addprefix test-fuzz-,$(FUZZ_TARGETS)): test-fuzz-%: fuzzers $(BUILD)/tumble
	@tests/fuzz/run.sh $(BUILD) $*
