// Changes to a scene, in its own units. They read only the document, and are pending until model_commit.
#pragma once

#include "commands/tools/editor/model/model.h"
#include "core/base/rotation.h"

// A movement of the whole of space: a turn about `pivot`, and then a shift.
typedef struct {
    Vec3 pivot, shift;
    Quat turn;
    bool takes_anchors; // joints' ends in the world go too, even with one body
} Movement;

// A new shape, around its own origin.
typedef struct {
    const char *command;
    Vec3 size;          // the command's lengths, in its order
    const Vec3 *points; // for a geometry, or an edge's two ends
    int32_t point_count;
    bool is_loop;
} ShapePlan;

void edit_start_scene(Model *model, bool is_planar);
// These return the new object. `name` is what its variable is to be like.
int32_t edit_add_body(Model *model, const char *name, Vec3 position, BodyType type);
int32_t edit_add_shape(Model *model, int32_t body, const ShapePlan *plan);
// `ends` are bodies, or 0 for the world, or a gear's joints. `points` are where each was picked.
int32_t edit_add_joint(Model *model, int32_t type, const int32_t ends[2], const Vec3 points[2]);
// The family's name in lower case, and the command that makes one.
const char *joint_family_name(int32_t type);
const char *joint_family_command(int32_t type, bool is_planar);

// Replaces the object's call of this setter, or adds one. A name also becomes the object's variable.
void edit_set(Model *model, SceneLine line);
// Adds a line to those about its first argument.
void edit_add_setting(Model *model, SceneLine line);
// Takes a body's shapes and joints with it, and geometry and images that nothing else uses.
void edit_delete(Model *model, int32_t object);
// The geometry or image that a line makes use of, or 0.
int32_t line_resource(const Document *document, const SceneLine *line);
// Just after the last line that makes or sets the body or one of its shapes.
int32_t document_end_of_body(const Document *document, int32_t body);

// Whether it stands in the world by itself, as a body does, and is not part of something else.
bool object_is_carried(const Document *document, int32_t object);
// Where a body or a shape is in the world; the identity for 0.
Pose edit_pose(const Model *model, int32_t object);
void edit_place(Model *model, int32_t object, Pose pose);
// Moves bodies, with the joints that hang on them, and shapes. One body swings on a cord from the world, but several take
// the cord with them.
void edit_move(Model *model, const IntArray *objects, Movement movement);
// A shape's lengths, in its command's order. Returns how many it has.
int32_t edit_size(const Model *model, int32_t shape, Vec3 *size);
void edit_resize(Model *model, int32_t shape, Vec3 size);
// The shape itself, or a body's only shape; else 0.
int32_t edit_sole_shape(const Model *model, int32_t object);
// The geometry that a shape is made from, or 0.
int32_t edit_geometry(const Model *model, int32_t shape);
// The bodies of the line that makes a joint, as A and B.
void edit_joint_ends(const SceneLine *joint, int32_t ends[2]);

// Rounds away what the mouse cannot have meant.
Vec3 edit_round(const Model *model, Vec3 lengths);
float round_to_step(float value, double step);
// The three arguments from `first` on, which are a pitch, a yaw and a roll.
Quat line_rotation(const SceneLine *line, int32_t first);
void line_set_rotation(SceneLine *line, int32_t first, Quat rotation, bool is_planar);
bool objects_include(const IntArray *objects, int32_t object);
