// Sounds that come from entities: quieter with distance, panned by direction, and shifted by the Doppler effect.
#include "generated/graphics/sound/sound_3d.h"

#include "commands/graphics/sound/sounds.h"
#include "commands/graphics/state.h"
#include "commands/scene/handles.h"

/*: topic Sound */

#define METRES_OF_SOUND_A_FRAME (343.0f / 60)

static Listener *const listener = &graphics.display.listener;

/*: CreateListener(parent:entity?, rolloff_factor#=1, doppler_scale#=1, distance_scale#=1) -> entity
    Makes the entity that hears emitted sounds, in place of any before it. Without one they play as PlaySound's do.
    parent: What carries it, usually the camera.
    rolloff_factor: [0..1e9] How fast sound fades: at d metres, beyond the first, it has 1/(1+rolloff_factor*(d-1)) of
    its volume.
    doppler_scale: [0..1e9] How much approaching and leaving change the pitch. 0 is not at all.
    distance_scale: [0..1e9] Metres to a unit of the world.
    @see EmitSound
 */
int32_t do_CreateListener(Entity *parent, float rolloff_factor, float doppler_scale, float distance_scale) {
    int32_t entity = entity_handle_new(ENTITY_LISTENER, parent);
    if (entity)
        *listener = (Listener){entity, rolloff_factor, doppler_scale, distance_scale};
    return entity;
}

// A sound whose entity or listener has gone carries on as it was last heard.
static void place(Voice *voice, bool is_new) {
    Entity *ears = handle_find(listener->entity).object, *source = handle_find(voice->emitter).object;
    if (!ears || !source)
        return;
    Pose pose = entity_world_pose(ears);
    Vec3 offset = vec3_sub(entity_world_pose(source).position, pose.position);
    float distance = vec3_length(offset) * listener->metres_a_unit;
    if (!isfinite(distance))
        return;
    float retreat = is_new ? 0 : (distance - voice->distance) * listener->doppler_scale / METRES_OF_SOUND_A_FRAME;
    voice->placing = (Tone){.volume = 1 / (1 + listener->rolloff * max_float(distance - 1, 0)),
                            .pan = vec3_dot(vec3_normalize(offset), quat_rotate(pose.rotation, vec3(1, 0, 0))),
                            .speed = 1 / clamp_float(1 + retreat, 0.5f, 2)};
    voice->distance = distance;
}

/*: EmitSound(sound:sound?, entity:entity) -> int
    Starts a sound at an entity, which it follows at each Flip, and returns its channel.
    sound: From Load3DSound. One from LoadSound plays as with PlaySound.
    entity: Where it comes from.
    @see CreateListener
 */
int32_t do_EmitSound(Sound *sound, Entity *entity) {
    if (!sound)
        return 0;
    Voice *voice = mixer_play(sounds_lock(), sound);
    voice->emitter = sound->is_3d ? entity->handle : 0;
    place(voice, true);
    int32_t channel = voice->channel;
    sounds_unlock();
    return channel;
}

void sounds_follow_entities(void) {
    Mixer *mixer = sounds_lock();
    if (!mixer)
        return;
    for (int32_t i = 0; i < MIXER_VOICE_COUNT; i++)
        if (mixer->voices[i].sound)
            place(&mixer->voices[i], false);
    sounds_unlock();
}
