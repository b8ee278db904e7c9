// Writing a world's lines. Each is run as soon as it is written, and a setting is written only where the result differs
// from the source.
#pragma once

#include "commands/tools/editor/model/edits.h"

typedef struct {
    Model *model;
    const World *source;
    float scale;
    Build copy;
    KeyMap objects; // by the source's handle
    int32_t world;
    bool has_failed;
} Import;

int32_t import_line(Import *import, SceneLine line);
// Its variable comes from its name, or else from `noun` and `number`.
int32_t import_object(Import *import, SceneLine line, int32_t handle, int32_t name, const char *noun, int32_t number);
int32_t import_body_object(const Import *import, int32_t id);
void import_setting(Import *import, const CommandInfo *setting, int32_t handle, int32_t object);
// All but those in `skipped`.
void import_settings(Import *import, int32_t handle, int32_t object, const char *const *skipped);
void import_vertex(Import *import, int32_t geometry, Vec3 point, float diameter);
// A simulation leaves noise in the last digits of its lengths and vectors.
void import_round_off(SceneLine *line, bool is_planar);
