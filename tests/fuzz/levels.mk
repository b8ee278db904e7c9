# The scene and map targets keep their files in the same kind of folder as the BASIC one.
$(BUILD)/scene-fuzzer $(BUILD)/map-fuzzer: $(call objects_of,tests/fuzz/basic/scratch.c)
