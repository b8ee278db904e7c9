// What a dump holds too much of to spell out: a geometry, or a run of commands, as a file of one chunk.
#pragma once

#include "core/replay/container.h"

// `type` is CHUNK_GEOMETRY or CHUNK_RECORDS.
bool parcel_put(ByteWriter *out, ChunkType type, ByteReader content, Trouble *trouble);
// Replaces what `content` holds.
bool parcel_take(ByteReader file, ChunkType type, ByteWriter *content, Trouble *trouble);
