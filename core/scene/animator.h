// Playing sequences of keys on a cast of entities. Poses are set as a program would set them, so bodies follow.
// The functions that return false had no memory, and added no sequence.
#pragma once

#include "core/scene/rig.h"

enum { SEQUENCE_LIMIT = 65536 };

// Notes parts of an entity's local placement, a bit for each KeyPart, for the next sequence that is made from keys.
bool animator_set_key(Entity *entity, float frame, int32_t parts);
// Takes a reference to the clip, and copies the name.
bool animator_add_sequence(Rig *rig, Sequence sequence);
// Uses up the keys that were set on the rig's entity and its descendants.
bool animator_add_keyed_sequence(Rig *rig, float length);
// Adds all the sequences of another, for the members whose names are the same in any letter case.
bool animator_adopt_sequences(Rig *rig, const Rig *source);

// The sequence must be one that the rig has.
bool animator_play(Rig *rig, int32_t sequence, int32_t mode, float speed, float transition);
void animator_seek(Rig *rig, int32_t sequence, float time);

// Moves on every animation that is not hidden.
void scene_animate(Scene *scene, float elapsed);
