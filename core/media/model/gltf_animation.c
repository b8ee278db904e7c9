// A clip's keys are joined by straight lines, so steps and splines are made of more keys.
#include "core/media/model/gltf_animation.h"

#include <string.h>

#include "core/media/model/gltf_accessor.h"

// A spline gets a key for each frame, but no more than this between two of its own.
enum { MOST_SPLINE_KEYS = 32 };
// A step takes this share of the time before it, and comes a little early so that rounding never makes it a frame late.
#define STEP_SHARE 1e-3f

typedef struct {
    Gltf *gltf;
    ModelData *data;
    GltfAccessor times, values;
    int32_t node, part;
} Channel;

static float frame_of(const Channel *channel, int32_t index) {
    return clamp_float(gltf_accessor_vector(&channel->times, index).x, -1e7f, 1e7f) * MODEL_FRAMES_A_SECOND;
}

static Quat value_of(const Channel *channel, int32_t index) {
    float numbers[4] = {0};
    gltf_accessor_read(&channel->values, index, numbers);
    return (Quat){numbers[0], numbers[1], numbers[2], numbers[3]};
}

static void add_key(const Channel *channel, float frame, Quat value) {
    model_data_append(channel->data, MODEL_SECTION_keys, &(Key){channel->node, channel->part, frame, 0, value}, 1,
                      &channel->gltf->result);
}

static Quat add_scaled(Quat sum, Quat more, float factor) {
    return (Quat){sum.x + more.x * factor, sum.y + more.y * factor, sum.z + more.z * factor, sum.w + more.w * factor};
}

// Hermite's cubic up to a key. Each key has three values: the slope into it, its own, and the slope out of it.
static void add_curve(const Channel *channel, int32_t index) {
    float start = frame_of(channel, index - 1), span = frame_of(channel, index) - start;
    float seconds = span / MODEL_FRAMES_A_SECOND;
    int32_t count = (int32_t)clamp_float(span + 0.5f, 1, MOST_SPLINE_KEYS);
    for (int32_t i = 1; i < count; i++) {
        float t = (float)i / (float)count, rest = 1 - t;
        Quat value = add_scaled((Quat){0}, value_of(channel, 3 * index - 2), (1 + 2 * t) * rest * rest);
        value = add_scaled(value, value_of(channel, 3 * index - 1), seconds * t * rest * rest);
        value = add_scaled(value, value_of(channel, 3 * index), -seconds * t * t * rest);
        add_key(channel, start + t * span, add_scaled(value, value_of(channel, 3 * index + 1), t * t * (3 - 2 * t)));
    }
}

static void add_keys(const Channel *channel, const char *manner) {
    bool is_spline = strcmp(manner, "CUBICSPLINE") == 0, is_stepped = strcmp(manner, "STEP") == 0;
    if (channel->values.count / (is_spline ? 3 : 1) < channel->times.count)
        gltf_fail_at(channel->gltf, "output");
    for (int32_t i = 0; i < channel->times.count && gltf_is_well(channel->gltf); i++) {
        float frame = frame_of(channel, i);
        if (is_spline && i > 0)
            add_curve(channel, i);
        if (is_stepped && i > 0) {
            float moment = (frame - frame_of(channel, i - 1)) * STEP_SHARE;
            frame -= moment;
            add_key(channel, frame - moment, value_of(channel, i - 1));
        }
        add_key(channel, frame, value_of(channel, is_spline ? 3 * i + 1 : i));
    }
}

// KEY_PART_COUNT for any other.
static int32_t part_named(const char *path) {
    static const char *const paths[KEY_PART_COUNT] = {"translation", "rotation", "scale"};
    int32_t part = 0;
    while (part < KEY_PART_COUNT && strcmp(path, paths[part]) != 0)
        part++;
    return part;
}

// Returns its last frame.
static float add_channel(Channel *channel, const cJSON *target, const cJSON *sampler, const int32_t *targets) {
    Gltf *gltf = channel->gltf;
    int32_t node = gltf_index(gltf, gltf_member(target, "node"), GLTF_NODES);
    channel->node = node == MODEL_NONE ? MODEL_NONE : targets[node];
    channel->part = part_named(gltf_text(target, "path", ""));
    channel->times = gltf_accessor_open(gltf, sampler, "input", 1, 1);
    if (channel->node != MODEL_NONE && channel->part < KEY_PART_COUNT) {
        int32_t width = channel->part == KEY_ROTATION ? 4 : 3;
        channel->values = gltf_accessor_open(gltf, sampler, "output", width, width);
        add_keys(channel, gltf_text(sampler, "interpolation", "LINEAR"));
    }
    return channel->times.count > 0 ? frame_of(channel, channel->times.count - 1) : 0;
}

static void add_animation(Gltf *gltf, ModelData *data, const cJSON *animation, const int32_t *targets) {
    const cJSON *sampler_list = gltf_member(animation, "samplers"), *channels = gltf_member(animation, "channels"),
                *item;
    ARRAY(const cJSON *) samplers = {0};
    cJSON_ArrayForEach(item, sampler_list) {
        if (!ARRAY_PUSH(&samplers, item))
            gltf_fail(gltf, LOAD_LACKS_MEMORY);
    }
    const char *name = gltf_text(animation, "name", "");
    int32_t first_key = data->keys.count;
    ModelClip clip = {model_data_add_bytes(data, name, (int32_t)strlen(name), &gltf->result), .is_whole_pose = true};
    cJSON_ArrayForEach(item, channels) {
        int32_t sampler = gltf_whole_number(gltf, item, "sampler", INT32_MAX);
        if (sampler < 0 || sampler >= samplers.count)
            gltf_fail_at(gltf, "sampler");
        else if (gltf_is_well(gltf))
            clip.length =
                max_float(clip.length, add_channel(&(Channel){.gltf = gltf, .data = data}, gltf_member(item, "target"),
                                                   samplers.items[sampler], targets));
    }
    // Seconds in a float seldom come to a whole number of frames exactly.
    float whole = floorf(clip.length + 0.5f);
    clip.length = fabsf(clip.length - whole) < 1e-3f ? whole : clip.length;
    clip.key_count = data->keys.count - first_key;
    model_data_append(data, MODEL_SECTION_clips, &clip, 1, &gltf->result);
    ARRAY_FREE(&samplers);
}

void gltf_add_animations(Gltf *gltf, ModelData *data, const int32_t *targets) {
    const cJSON *animations = gltf_member(gltf->root, "animations"), *animation;
    cJSON_ArrayForEach(animation, animations) {
        if (gltf_is_well(gltf))
            add_animation(gltf, data, animation, targets);
    }
}
