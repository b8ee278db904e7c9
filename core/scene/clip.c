#include "core/scene/clip.h"

#include <stdlib.h>

#include "core/base/elementary.h"

// Rotations whose cosine is above this differ by under 3.7 degrees, where a straight blend is out by 0.0002 of one.
#define NEAR_COSINE 0.9995f

static int compare_keys(const void *first, const void *second) {
    const Key *a = first, *b = second;
    if (a->member != b->member)
        return a->member < b->member ? -1 : 1;
    if (a->part != b->part)
        return a->part - b->part;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    return a->order - b->order;
}

// Drops the keys that later ones replace.
static bool find_tracks(Clip *clip) {
    Key *keys = clip->keys.items;
    int32_t kept = 0;
    for (int32_t i = 0; i < clip->keys.count; i++) {
        bool is_new = kept == 0 || keys[i].member != keys[kept - 1].member || keys[i].part != keys[kept - 1].part;
        if (is_new && !ARRAY_PUSH(&clip->tracks, (ClipTrack){keys[i].member, keys[i].part, kept, 0}))
            return false;
        if (is_new || keys[i].frame != keys[kept - 1].frame) {
            clip->tracks.items[clip->tracks.count - 1].count++;
            kept++;
        }
        keys[kept - 1] = keys[i];
    }
    clip->keys.count = kept;
    return true;
}

Clip *clip_create(const Key *keys, int32_t count) {
    Clip *clip = memory_allocate(sizeof *clip);
    if (!clip)
        return NULL;
    clip->references = 1;
    bool has_room = ARRAY_RESIZE(&clip->keys, count);
    for (int32_t i = 0; has_room && i < count; i++) {
        clip->keys.items[i] = keys[i];
        clip->keys.items[i].order = i;
    }
    if (has_room && count > 1)
        qsort(clip->keys.items, (size_t)count, sizeof(Key), compare_keys);
    if (has_room && find_tracks(clip))
        return clip;
    clip_release(clip);
    return NULL;
}

void clip_release(Clip *clip) {
    if (!clip || --clip->references > 0)
        return;
    ARRAY_FREE(&clip->keys);
    ARRAY_FREE(&clip->tracks);
    memory_free(clip);
}

// Shoemake's spherical interpolation.
static Quat slerp(Quat from, Quat to, float fraction) {
    float cosine = quat_dot(from, to);
    if (fabsf(cosine) > NEAR_COSINE)
        return quat_nlerp(from, to, fraction);
    float sine = sqrtf(1 - cosine * cosine);
    SineCosine part = exact_sincos((double)fraction * exact_acos((double)fabsf(cosine)));
    float b = (float)part.sine / sine, a = (float)part.cosine - fabsf(cosine) * b;
    b = cosine < 0 ? -b : b;
    return quat_normalize(
        (Quat){a * from.x + b * to.x, a * from.y + b * to.y, a * from.z + b * to.z, a * from.w + b * to.w});
}

Quat key_blend(int32_t part, Quat from, Quat to, float fraction) {
    if (fraction <= 0 || quat_equal(from, to))
        return from;
    if (fraction >= 1)
        return to;
    return part == KEY_ROTATION ? slerp(from, to, fraction)
                                : key_of_vector(vec3_lerp(quat_vector(from), quat_vector(to), fraction));
}

Quat clip_sample(const Clip *clip, const ClipTrack *track, float frame) {
    const Key *keys = clip->keys.items + track->first;
    int32_t before = 0, after = track->count - 1;
    if (frame <= keys[before].frame)
        return keys[before].value;
    if (frame >= keys[after].frame)
        return keys[after].value;
    while (after - before > 1) {
        int32_t middle = before + (after - before) / 2;
        *(keys[middle].frame <= frame ? &before : &after) = middle;
    }
    return key_blend(track->part, keys[before].value, keys[after].value,
                     (frame - keys[before].frame) / (keys[after].frame - keys[before].frame));
}
