// Animation by keys, and of MD2 models.
#include "generated/scene/animation.h"

#include "commands/scene/handles.h"
#include "core/base/encoding.h"
#include "core/scene/animator.h"
#include "core/scene/morph.h"

/*: topic Animation */

/*: kind md2 of entity
    @noun an MD2 model
    @from LoadMD2
 */
bool is_md2(Entity *entity) {
    return entity_is_morphed(entity);
}

// The entity's own, or else that of the model that it is a part of. NULL if there is none.
static Rig *animator_of(const Entity *entity) {
    for (const Entity *at = entity; at; at = at->parent)
        if (at->rig && at->rig->is_animator)
            return at == entity || entity->rig ? at->rig : NULL;
    return NULL;
}

// NULL after refusing the command.
static Rig *require_animator(const Entity *entity) {
    Rig *rig = animator_of(entity);
    if (!rig)
        command_fail(entity_is_morphed(entity)
                         ? "entity is an MD2 model; use AnimateMD2"
                         : "entity has no animation; load it with LoadAnimMesh, or use AddAnimSeq");
    return rig;
}

static bool has_sequence(const Rig *rig, int32_t sequence) {
    return rig && sequence >= 0 && sequence < rig->sequences.count;
}

static bool check_room(const Rig *rig) {
    return rig->sequences.count < SEQUENCE_LIMIT ||
           command_fail("entity may have at most %d sequences", SEQUENCE_LIMIT);
}

/*: Animate(entity:entity, mode=1, speed#=1, sequence=0, transition#=0)
    Starts one of an entity's sequences from its beginning. UpdateWorld then moves it on.
    entity: A model from LoadAnimMesh, or an entity that AddAnimSeq has been used on.
    mode: 0 stops, 1 loops, 2 goes to and fro, 3 plays once.
    speed: [-1e9..1e9] Frames for each UpdateWorld. A negative speed plays backwards from the end.
    sequence: Its number, from 0. With one that the entity lacks, nothing changes.
    transition: For so many updates the present pose first blends into the sequence's first.
    @fails entity has no animation
    @see UpdateWorld, FindAnimSeq, ExtractAnimSeq
 */
void do_Animate(Entity *entity, int32_t mode, float speed, int32_t sequence, float transition) {
    Rig *rig = require_animator(entity);
    if (rig && mode == PLAY_STOPPED && speed == 0)
        rig->playback = (Playback){.time = rig->playback.time};
    else if (has_sequence(rig, sequence) && !animator_play(rig, sequence, mode, speed, transition))
        command_fail_memory();
}

/*: SetAnimTime(entity:entity, time#, anim_seq=0)
    Stops an entity's animation, and poses it at a moment of a sequence.
    entity: One with animation.
    time: In frames. It wraps round, so the sequence's length is the same as 0.
    anim_seq: The sequence. With one that the entity lacks, nothing changes.
    @fails entity has no animation
 */
void do_SetAnimTime(Entity *entity, float time, int32_t anim_seq) {
    Rig *rig = require_animator(entity);
    if (has_sequence(rig, anim_seq))
        animator_seek(rig, anim_seq, time);
}

/*: Animating(entity:entity) -> int
    Returns 1 while an entity is playing a sequence or blending into one, else 0.
    entity: Any entity.
 */
int32_t do_Animating(Entity *entity) {
    const Rig *rig = animator_of(entity);
    return rig && playback_is_running(&rig->playback);
}

/*: AnimSeq(entity:entity) -> int
    Returns the number of an entity's present sequence, or -1 if it has no animation.
    entity: Any entity.
 */
int32_t do_AnimSeq(Entity *entity) {
    const Rig *rig = animator_of(entity);
    return rig ? rig->sequence : -1;
}

/*: AnimTime(entity:entity) -> float
    Returns how many frames an entity is into its sequence, or -1 if it has no animation.
    entity: Any entity.
 */
float do_AnimTime(Entity *entity) {
    const Rig *rig = animator_of(entity);
    return rig ? rig->playback.time : -1;
}

/*: AnimLength(entity:entity) -> int
    Returns the length of an entity's present sequence to the nearest frame, or -1 if it has no animation.
    entity: Any entity.
 */
int32_t do_AnimLength(Entity *entity) {
    const Rig *rig = animator_of(entity);
    return rig ? (int32_t)(rig->sequences.items[rig->sequence].length + 0.5f) : -1;
}

/*: SetAnimKey(entity:entity, frame, pos_key=1, rot_key=1, scale_key=1)
    Notes where an entity now is within its parent, as a key for the next AddAnimSeq.
    entity: What the key is for.
    frame: [-1e9..1e9] When. A second key for a frame replaces the first.
    pos_key, rot_key, scale_key: Whether to note its position, its rotation and its scale.
    @fails entity has 4194304 keys waiting
    @see AddAnimSeq
 */
void do_SetAnimKey(Entity *entity, int32_t frame, int32_t pos_key, int32_t rot_key, int32_t scale_key) {
    int32_t parts = (pos_key != 0) << KEY_POSITION | (rot_key != 0) << KEY_ROTATION | (scale_key != 0) << KEY_SCALE;
    if (entity->rig && entity->rig->keys.count > CLIP_KEY_LIMIT - KEY_PART_COUNT)
        command_fail("entity may have at most %d keys waiting; use AddAnimSeq", CLIP_KEY_LIMIT);
    else if (!animator_set_key(entity, (float)frame, parts))
        command_fail_memory();
}

/*: AddAnimSeq(entity:entity, length) -> int
    Makes a sequence of the keys that have been set on an entity and its descendants, and returns its number.
    entity: What Animate will be given.
    length: [0..1e9] In frames.
    @fails entity is an MD2 model, or has 65536 sequences
    @see SetAnimKey
 */
int32_t do_AddAnimSeq(Entity *entity, int32_t length) {
    if (entity_is_morphed(entity))
        return command_fail("entity is an MD2 model, which plays its own frames; give the sequence to a parent of it");
    Rig *rig = rig_of(entity);
    if (rig && !check_room(rig))
        return 0;
    return rig && animator_add_keyed_sequence(rig, (float)length) ? rig->sequences.count - 1 : command_fail_memory();
}

/*: ExtractAnimSeq(entity:entity, first_frame, last_frame, anim_seq=0) -> int
    Makes a sequence of a part of another, and returns its number; or -1 if the entity has no such sequence.
    entity: One with animation.
    first_frame, last_frame: [-1e8..1e8] Where the part begins and ends.
    anim_seq: The sequence to take it from.
    @fails entity has 65536 sequences
 */
int32_t do_ExtractAnimSeq(Entity *entity, int32_t first_frame, int32_t last_frame, int32_t anim_seq) {
    Rig *rig = animator_of(entity);
    if (!has_sequence(rig, anim_seq) || !check_room(rig))
        return -1;
    Sequence whole = rig->sequences.items[anim_seq];
    Sequence part = {whole.clip, whole.first + (float)first_frame, (float)max_int(last_frame - first_frame, 0), NULL};
    return animator_add_sequence(rig, part) ? rig->sequences.count - 1 : command_fail_memory();
}

/*: CountAnimSeqs(entity:entity) -> int
    Returns how many sequences an entity has. They are numbered from 0.
    entity: Any entity.
 */
int32_t do_CountAnimSeqs(Entity *entity) {
    const Rig *rig = animator_of(entity);
    return rig ? rig->sequences.count : 0;
}

/*: AnimSeqName(entity:entity, sequence) -> string
    Returns the name that a sequence has in its model file, or "" if it has none.
    entity: One with animation.
    sequence: From 0, and below CountAnimSeqs.
    @fails entity has no such sequence
 */
StringView do_AnimSeqName(Entity *entity, int32_t sequence) {
    const Rig *rig = require_animator(entity);
    if (rig && !has_sequence(rig, sequence))
        command_fail("sequence must be between 0 and %d (one less than CountAnimSeqs), not %d",
                     rig->sequences.count - 1, sequence);
    const char *name = has_sequence(rig, sequence) ? rig->sequences.items[sequence].name : NULL;
    return string_view(name ? name : "");
}

static bool is_named(const Sequence *sequence, StringView name) {
    return sequence->name && name.length > 0 && ascii_compare_ignoring_case(sequence->name, name.bytes) == 0;
}

/*: FindAnimSeq(entity:entity, name$) -> int
    Returns the number of the first sequence with a name, in any letter case, or -1.
    entity: Any entity.
    name: As in the model file.
    @see AnimSeqName
 */
int32_t do_FindAnimSeq(Entity *entity, StringView name) {
    const Rig *rig = animator_of(entity);
    for (int32_t i = 0; has_sequence(rig, i); i++)
        if (is_named(&rig->sequences.items[i], name))
            return i;
    return -1;
}

/*: AnimateMD2(md2:md2, mode=1, speed#=1, first_frame=0, last_frame=9999, transition#=0)
    Plays some of an MD2 model's frames. UpdateWorld then moves it on.
    md2: The model.
    mode: 0 stops, 1 loops, 2 goes to and fro, 3 plays once.
    speed: [-1e9..1e9] Frames for each UpdateWorld.
    first_frame, last_frame: From 0. A loop goes from the frame before the last straight to the first.
    transition: For so many updates the present shape first blends into the first frame's.
 */
void do_AnimateMD2(Entity *md2, int32_t mode, float speed, int32_t first_frame, int32_t last_frame, float transition) {
    if (!morph_play(md2, mode, speed, first_frame, last_frame, transition))
        command_fail_memory();
}

/*: MD2Animating(md2:md2) -> int
    Returns 1 while an MD2 model is playing, else 0.
    md2: The model.
 */
int32_t do_MD2Animating(Entity *md2) {
    return md2->rig && playback_is_running(&md2->rig->playback);
}

/*: MD2AnimTime(md2:md2) -> float
    Returns the frame that an MD2 model is at, among all of its frames.
    md2: The model.
 */
float do_MD2AnimTime(Entity *md2) {
    return morph_time(md2);
}

/*: MD2AnimLength(md2:md2) -> int
    Returns how many frames an MD2 model has in all.
    md2: The model.
 */
int32_t do_MD2AnimLength(Entity *md2) {
    return md2->mesh->shape_count;
}
