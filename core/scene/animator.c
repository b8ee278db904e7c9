#include "core/scene/animator.h"

#include "core/base/encoding.h"
#include "core/base/key_map.h"
#include "core/scene/scene.h"
#include "core/scene/transform.h"

static Quat part_of(const Placement *placement, int32_t part) {
    if (part == KEY_ROTATION)
        return placement->pose.rotation;
    return key_of_vector(part == KEY_POSITION ? placement->pose.position : placement->scale);
}

bool animator_set_key(Entity *entity, float frame, int32_t parts) {
    Rig *rig = rig_of(entity);
    if (!rig || !ARRAY_RESERVE(&rig->keys, (int64_t)rig->keys.count + KEY_PART_COUNT))
        return false;
    for (int32_t part = 0; part < KEY_PART_COUNT; part++)
        if (parts >> part & 1)
            ARRAY_PUSH_RESERVED(&rig->keys,
                                (Key){.part = part, .frame = frame, .value = part_of(&entity->local, part)});
    return true;
}

bool animator_add_sequence(Rig *rig, Sequence sequence) {
    if (!ARRAY_RESERVE(&rig->sequences, rig->sequences.count + 1) ||
        (sequence.name && !(sequence.name = memory_duplicate_string(sequence.name))))
        return false;
    sequence.clip->references++;
    ARRAY_PUSH_RESERVED(&rig->sequences, sequence);
    rig->is_animator = true;
    return true;
}

static bool add_clip_of(Rig *rig, const KeyList *keys, Sequence sequence) {
    sequence.clip = clip_create(keys->items, keys->count);
    bool worked = sequence.clip && animator_add_sequence(rig, sequence);
    clip_release(sequence.clip);
    return worked;
}

// With a `step` of 1 each member's `place` counts from 1, and with 0 it is cleared again.
static void number_cast(const Rig *rig, int32_t step) {
    for (int32_t i = 0; i < rig->cast.count; i++)
        if (rig->cast.items[i])
            rig->cast.items[i]->place = (i + 1) * step;
}

// Needs the cast to be numbered. -1 without memory.
static int32_t find_or_add_member(Rig *rig, Entity *entity) {
    if (!entity->rig || !entity->rig->place) {
        if (!rig_list_add(&rig->cast, entity))
            return -1;
        entity->rig->place = rig->cast.count;
    }
    return entity->rig->place - 1;
}

static bool append_keys(KeyList *keys, const Key *more, int32_t count, int32_t member) {
    if (member < 0 || !ARRAY_RESERVE(keys, (int64_t)keys->count + count))
        return false;
    for (int32_t i = 0; i < count; i++) {
        ARRAY_PUSH_RESERVED(keys, more[i]);
        keys->items[keys->count - 1].member = member;
    }
    return true;
}

bool animator_add_keyed_sequence(Rig *rig, float length) {
    KeyList keys = {0};
    bool worked = true;
    number_cast(rig, 1);
    for (Entity *at = rig->entity; worked && at; at = entity_next(at, rig->entity))
        if (at->rig && at->rig->keys.count > 0)
            worked = append_keys(&keys, at->rig->keys.items, at->rig->keys.count, find_or_add_member(rig, at));
    number_cast(rig, 0);
    worked = worked && add_clip_of(rig, &keys, (Sequence){.length = length});
    ARRAY_FREE(&keys);
    for (Entity *at = rig->entity; worked && at; at = entity_next(at, rig->entity))
        if (at->rig)
            ARRAY_FREE(&at->rig->keys);
    return worked;
}

// FNV-1a.
static uint64_t name_key(const Entity *entity) {
    uint64_t key = 0xCBF29CE484222325u;
    for (const char *at = entity->name; at && *at; at++)
        key = (key ^ (uint8_t)ascii_lower(*at)) * 0x100000001B3u;
    return key;
}

// Finds for each of the source's cast the rig's member of that name, or -1.
static bool match_casts(Rig *rig, const Rig *source, IntArray *members) {
    ARRAY(Entity *) named = {0};
    KeyMap places = {0};
    bool worked = ARRAY_RESIZE(members, source->cast.count);
    for (Entity *at = rig->entity; worked && at; at = entity_next(at, rig->entity))
        if (at->name && !key_map_has(&places, name_key(at)))
            worked = ARRAY_PUSH(&named, at) && key_map_set(&places, name_key(at), named.count);
    number_cast(rig, 1);
    for (int32_t i = 0; worked && i < members->count; i++) {
        const Entity *actor = rig_list_entity(&source->cast, i);
        int32_t place = actor && actor->name ? key_map_get(&places, name_key(actor)) : 0;
        members->items[i] = -1;
        if (place > 0 && place <= named.count)
            worked = (members->items[i] = find_or_add_member(rig, named.items[place - 1])) >= 0;
    }
    number_cast(rig, 0);
    ARRAY_FREE(&named);
    key_map_free(&places);
    return worked;
}

bool animator_adopt_sequences(Rig *rig, const Rig *source) {
    IntArray members = {0};
    KeyList keys = {0};
    int32_t count_before = rig->sequences.count;
    bool worked = match_casts(rig, source, &members);
    for (int32_t i = 0; worked && i < source->sequences.count; i++) {
        const Clip *clip = source->sequences.items[i].clip;
        keys.count = 0;
        for (int32_t k = 0; worked && k < clip->tracks.count; k++) {
            ClipTrack track = clip->tracks.items[k];
            if (track.member < members.count && members.items[track.member] >= 0)
                worked = append_keys(&keys, clip->keys.items + track.first, track.count, members.items[track.member]);
        }
        worked = worked && add_clip_of(rig, &keys, source->sequences.items[i]);
    }
    while (!worked && rig->sequences.count > count_before) {
        clip_release(rig->sequences.items[--rig->sequences.count].clip);
        memory_free(rig->sequences.items[rig->sequences.count].name);
    }
    ARRAY_FREE(&members);
    ARRAY_FREE(&keys);
    return worked;
}

static void set_part(Entity *entity, int32_t part, Quat value) {
    if (part == KEY_ROTATION)
        entity_set_rotation(entity, value, SPACE_PARENT);
    else
        (part == KEY_POSITION ? entity_set_position : entity_set_scale)(entity, quat_vector(value), SPACE_PARENT);
}

static void take_pose(const Rig *rig) {
    const Sequence *sequence = &rig->sequences.items[rig->sequence];
    for (int32_t i = 0; i < sequence->clip->tracks.count; i++) {
        const ClipTrack *track = &sequence->clip->tracks.items[i];
        Entity *entity = rig_list_entity(&rig->cast, track->member);
        if (!entity)
            continue;
        Quat value = clip_sample(sequence->clip, track, sequence->first + rig->playback.time);
        if (playback_is_blending(&rig->playback))
            value = key_blend(track->part, rig->blend_from.items[i], value, rig->playback.blend);
        set_part(entity, track->part, value);
    }
}

bool animator_play(Rig *rig, int32_t sequence, int32_t mode, float speed, float transition) {
    const Clip *clip = rig->sequences.items[sequence].clip;
    if (transition > 0 && !ARRAY_RESIZE(&rig->blend_from, clip->tracks.count))
        return false;
    rig->sequence = sequence;
    playback_start(&rig->playback, mode, speed, rig->sequences.items[sequence].length, transition);
    for (int32_t i = 0; transition > 0 && i < clip->tracks.count; i++) {
        const Entity *entity = rig_list_entity(&rig->cast, clip->tracks.items[i].member);
        rig->blend_from.items[i] =
            entity ? part_of(entity_animated_placement(entity), clip->tracks.items[i].part) : QUAT_IDENTITY;
    }
    take_pose(rig);
    return true;
}

void animator_seek(Rig *rig, int32_t sequence, float time) {
    rig->sequence = sequence;
    playback_seek(&rig->playback, time, rig->sequences.items[sequence].length);
    take_pose(rig);
}

void scene_animate(Scene *scene, float elapsed) {
    for (Entity *entity = scene_first_shown(scene); entity; entity = scene_next_shown(entity)) {
        Rig *rig = entity->rig;
        if (!rig || !playback_is_running(&rig->playback))
            continue;
        playback_advance(&rig->playback, elapsed);
        if (rig->is_animator)
            take_pose(rig);
    }
}
