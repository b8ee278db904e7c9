// Between the window's pixels and the scene's units, through the view that the replay viewer uses too.
#pragma once

#include "commands/tools/editor/editor.h"

// False if it is behind the camera.
bool lens_project(const Editor *editor, Vec3 point, CanvasPoint *pixel);
// The scene's units that a point of the window covers, at the view's focus. Distances from the pointer are in points too.
float lens_pixel_size(const Editor *editor);
Vec3 lens_forward(const Editor *editor);
// Where the pointer's line of sight meets a plane. False if it does not.
bool lens_point_on_plane(const Editor *editor, Vec3 origin, Vec3 normal, Vec3 *point);
float lens_pixels_to(const Editor *editor, Vec3 point);
// The shape under the pointer or NO_ID, and the point on it, or else on the ground.
int32_t lens_pick(const Editor *editor, Vec3 *point);
// The joint whose mark is under the pointer, or 0.
int32_t lens_pick_joint(const Editor *editor);
Vec3 lens_joint_mark(const Editor *editor, int32_t joint);
// The rope or other soft that has a link under the pointer, or 0.
int32_t lens_pick_soft(const Editor *editor);
