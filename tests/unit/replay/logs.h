// What the tests of logs share: hashes as numbers, and files rewritten behind their checksums.
#pragma once

#include "core/replay/container.h"
#include "tests/unit/replay/golden_scenes.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"
#include "tumble/physics.h"

// From then on a refused command is silent, and PhysicsError has its message.
void expect_errors(void);
#define ASSERT_NO_ERROR() assert_no_error(__FILE__, __LINE__)
void assert_no_error(const char *file, int line);

uint64_t hash_of(int world);
// Records a golden scene into the scratch folder, and returns the path. `hashes`, which may be NULL, gets each frame's.
const char *record_scene(int scene, int steps, uint64_t *hashes);

// Returns whether it changed `content`.
typedef bool ChunkEdit(void *context, const Chunk *chunk, ByteWriter *content);
// A copy of a file with right checksums, in the scratch folder. `edit` may be NULL.
const char *rewrite_file(const char *path, ContainerKind kind, uint32_t simulation_version, ChunkEdit *edit,
                         void *context);
// Where these bytes first occur, or NULL.
uint8_t *find_bytes(const ByteWriter *content, const void *bytes, size_t size);
