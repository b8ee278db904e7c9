#include "tests/fuzz/commands/arguments.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "commands/physics/world.h"
#include "tests/fuzz/commands/handles.h"

enum { FILE_COUNT = 2 };

static char folder[] = "/tmp/tumble-fuzz-XXXXXX", files[FILE_COUNT][sizeof folder + 16];

void remove_scratch_files(void) {
    for (int32_t i = 0; i < FILE_COUNT && files[i][0]; i++)
        remove(files[i]);
}

static void remove_folder(void) {
    remove_scratch_files();
    rmdir(folder);
}

const char *scratch_file(int32_t which) {
    if (!files[0][0]) {
        if (!mkdtemp(folder) || atexit(remove_folder))
            abort();
        for (int32_t i = 0; i < FILE_COUNT; i++)
            snprintf(files[i], sizeof files[i], "%s/%d", folder, i);
    }
    return files[which % FILE_COUNT];
}

static int32_t choose_handle(int32_t choice, const ParameterInfo *parameter) {
    if (choice >= 248)
        return choice == 248 ? -choice : remembered_handle(choice * 5);
    if (choice >= (parameter->allows_no_handle ? 190 : 246))
        return 0;
    HandleList live;
    list_live_handles(parameter->kinds[parameter->kinds[1] ? choice % 2 : 0]->id, &live);
    return live.count ? live.items[live.count - 1 - choice / 2 % live.count] : 0;
}

static int32_t choose_int(int32_t choice, const ParameterInfo *parameter) {
    static const int32_t wild[] = {-1, -2, 31, 32, 64, 1000, INT32_MAX, INT32_MIN};
    if (choice >= 240)
        return wild[choice % COUNT_OF(wild)];
    if (parameter->has_default && choice < 100)
        return parameter->default_value.i;
    if (!parameter->has_range)
        return choice % 2 ? 1 : choice / 2 % 8;
    return (int32_t)parameter->low +
           choice % (parameter->high - parameter->low < 8 ? (int32_t)(parameter->high - parameter->low) + 1 : 8);
}

// In metres, and always finite.
static float choose_float(int32_t choice, const ParameterInfo *parameter) {
    static const float usual[] = {0, 1, 0.5f, 2, 0.1f, 0.3f, 0.75f, 1.5f, 3, 5, 0.999f, 0.02f, 10, 45, 90, 180};
    static const float wild[] = {1e-44f, 1e-30f, 1e-20f, 1e-12f, 1e-8f, 1e-6f, 1e-4f, 0.001f, 0.004f, 3.14159274f,
                                 400,    3000,   1e5f,   999999, 1e7f,  1e8f,  1e9f,  1e18f,  1e30f,  FLT_MAX};
    if (choice >= 254)
        return choice % 2 ? FLT_MAX : -2 * fabsf(parameter->least) / 3 - 1;
    if (choice >= 232)
        return choice % 2 ? parameter->most : parameter->least;
    if (choice < 24 && parameter->has_default)
        return parameter->default_value.f;
    float size = choice < 152 ? usual[choice / 2 % COUNT_OF(usual)] : wild[(choice - 152) / 2 % COUNT_OF(wild)];
    return clamp_float(choice % 2 && parameter->least < 0 ? -size : size, parameter->least, parameter->most);
}

static StringView choose_string(int32_t choice, const ParameterInfo *parameter) {
    static const char *const texts[] = {"", "head", "left_thigh", "Head,,wall", "\xC3\xA9\xFF%s\n\""};
    return string_view(strcmp(parameter->name, "file") == 0 ? scratch_file(choice) : texts[choice % COUNT_OF(texts)]);
}

void choose_arguments(Input *input, const CommandInfo *command, Value *arguments) {
    float pixels_per_metre = 0;
    for (int32_t i = 0; i < command->parameter_count; i++) {
        const ParameterInfo *parameter = &command->parameters[i];
        int32_t choice = next_byte(input);
        if (parameter->kinds[0]) {
            HandleTarget target = handle_find(arguments[i].i = choose_handle(choice, parameter));
            if (kinds[target.kind].is_in_world)
                pixels_per_metre = ((const PhysicsWorld *)target.object)->pixels_per_metre;
        } else if (parameter->is_zero_in_2d && pixels_per_metre != 0 && choice != 3) {
            arguments[i].i = 0;
        } else if (parameter->type == VALUE_STRING) {
            arguments[i].s = choose_string(choice, parameter);
        } else if (parameter->type == VALUE_INT) {
            arguments[i].i = choose_int(choice, parameter);
        } else {
            bool is_pixels = pixels_per_metre != 0 && parameter->unit && parameter->unit->is_pixels_in_2d;
            float value = choose_float(choice, parameter) * (is_pixels ? pixels_per_metre : 1);
            arguments[i].f = clamp_float(value, -FLT_MAX, FLT_MAX);
        }
    }
}
