# Code that one target takes from the folder of another.
# The scene and map targets keep their files in the same kind of folder as the BASIC one.
$(BUILD)/scene-fuzzer $(BUILD)/map-fuzzer: $(call objects_of,tests/fuzz/basic/scratch.c)
# Maps can be JSON too.
$(BUILD)/map-fuzzer: $(call objects_of,tests/fuzz/gltf/json_mutator.c)
$(BUILD)/gltf-fuzzer: $(call objects_of,tests/fuzz/model/play.c)
