// Writes a zlib stream (RFC 1950 and 1951) with Huffman codes and runs, but no search for repeats. For large keyframes
// and pose tracks that is most of the gain, at several times the speed of zlib's quickest setting, and so it keeps
// recording from slowing a game. zlib reads the result.
#pragma once

#include "core/replay/bytes.h"

// `size` is above 0.
void put_quickly_deflated(ByteWriter *out, const uint8_t *bytes, int32_t size);
