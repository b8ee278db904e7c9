// ModelData on its way from one process to another: records that each add to one section, and then a LoadResult.
#pragma once

#include <stdio.h>

#include "core/media/model/model_data.h"

typedef struct {
    FILE *file;
    int32_t counts[MODEL_SECTION_COUNT];
} ModelWriter;

// Returns the index that the first of the items will have.
int32_t model_stream_write(ModelWriter *writer, ModelSection section, const void *items, int32_t count);
void model_stream_finish(ModelWriter *writer, LoadResult result);
// A whole stream, at the end of `bytes`. False without memory.
bool model_stream_append(ByteArray *bytes, const ModelData *data);

// Into empty data, which is to be freed either way. Any bytes are safe to read, but the indices are left unchecked.
LoadResult model_stream_read(FILE *file, ModelData *data);
