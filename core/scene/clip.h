// Clips: keyed positions, rotations and scales for a numbered cast of entities. Time is in frames, as in Blitz3D.
// A clip never changes once it is made, and copies of a model share it.
#pragma once

#include "core/base/array.h"
#include "core/base/rotation.h"

typedef enum { KEY_POSITION, KEY_ROTATION, KEY_SCALE, KEY_PART_COUNT } KeyPart;

enum { CLIP_KEY_LIMIT = 1 << 22 };

typedef struct {
    int32_t member; // of the cast
    int32_t part;   // a KeyPart
    float frame;
    int32_t order; // scratch for sorting
    Quat value;    // a position or a scale is the first three
} Key;

typedef ARRAY(Key) KeyList;

// The keys of one part of one member, by rising frame.
typedef struct {
    int32_t member, part;
    int32_t first, count;
} ClipTrack;

typedef struct {
    int32_t references;
    KeyList keys;
    ARRAY(ClipTrack) tracks;
} Clip;

// Copies keys that are in any order; of two for the same frame the later stays. It has one reference. NULL without memory.
Clip *clip_create(const Key *keys, int32_t count);
// Takes NULL.
void clip_release(Clip *clip);
// Before the first key and after the last, the value is theirs.
Quat clip_sample(const Clip *clip, const ClipTrack *track, float frame);
// Rotations go the short way round, at a steady rate.
Quat key_blend(int32_t part, Quat from, Quat to, float fraction);

static inline Quat key_of_vector(Vec3 vector) {
    return (Quat){vector.x, vector.y, vector.z, 0};
}
