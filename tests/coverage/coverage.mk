# make coverage   runs the tests, and fails if they reach under COVERAGE_FLOOR percent of the lines in core/ and
#                 commands/. The programs that tests start count too. build/coverage/uncovered.txt lists what was missed.

COVERAGE_FLOOR := 90
COVERAGE_BUILD := $(BUILD)/coverage
COVERAGE_FLAGS := -fprofile-instr-generate -fcoverage-mapping

# Clang counts by the source's own structure, so optimising loses nothing. With %m, each process adds its counts to one
# file for its program. The generator is counted as well, since the tests run it.
.PHONY: coverage
coverage:
	@$(call install_packages,$(PACKAGES) $(TEST_PACKAGES) clang libclang-rt-dev llvm)
	@rm -rf $(COVERAGE_BUILD)/counts $(COVERAGE_BUILD)/generated/done.mk
	@+LLVM_PROFILE_FILE=$(abspath $(COVERAGE_BUILD))/counts/%m.profraw $(MAKE) BUILD=$(COVERAGE_BUILD) CC=clang \
		HOST_CC='clang $(COVERAGE_FLAGS)' CFLAGS='-O1 $(COVERAGE_FLAGS)' LDFLAGS=-Wl,--exclude-libs,ALL -k test; \
	tests=$$?; tests/coverage/report.sh $(COVERAGE_BUILD) $(COVERAGE_FLOOR) && exit $$tests
