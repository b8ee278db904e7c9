// Model files for tests, written in the scratch folder. Each function that writes one returns its path.
#pragma once

#include "tests/unit/scene/stage.h"

typedef enum { SAMPLE_X, SAMPLE_3DS, SAMPLE_B3D, SAMPLE_OBJ, SAMPLE_GLTF, SAMPLE_COUNT } SampleFormat;

// One triangle that faces -Z and wears skin.bmp, in a part named "fin" that stands at (10, 20, 30), written in the
// format's own axes.
const char *write_sample(SampleFormat format);
const char *write_text(const char *name, const char *text);

// The binary formats are trees of chunks: a tag, a 32-bit size, and contents.
typedef struct {
    uint8_t bytes[1024];
    size_t size, open[8], depth;
} BinaryFile;

extern BinaryFile binary;

void put(const void *bytes, size_t size);
#define PUT(Type, ...) put((const Type[]){__VA_ARGS__}, sizeof((const Type[]){__VA_ARGS__}))

void open_chunk(const char *tag, size_t tag_size);
// `size_of_header` is what the format counts in a chunk's size besides its contents.
void close_chunks(int32_t count, int32_t size_of_header);
void open_b3d_node(const char *name, float x, float y, float z);
