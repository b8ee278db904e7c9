// What a camera sees: its viewport, the volume in view, and the mapping between pixels and the world.
#pragma once

#include "core/scene/entity.h"

// The volume in view, in the camera's own space. A perspective view is `half_width` wide on each side at a distance
// of 1; an orthographic one is that wide everywhere.
typedef struct {
    bool is_orthographic;
    float half_width, half_height, near_range, far_range;
} ViewVolume;

typedef struct {
    Vec3 origin, displacement;
} CameraRay;

CameraArea camera_viewport(const Entity *camera);
ViewVolume camera_volume(const Entity *camera);
// The line through a pixel, counted from the viewport's corner, in world space from the near range to the far one.
CameraRay camera_ray(Entity *camera, float x, float y);
// The viewport pixel of a world point, with the near range as z; all zero for one behind a perspective camera.
Vec3 camera_project(Entity *camera, Vec3 point);
// The top right corner of the volume's cross-section at a distance.
Vec3 view_volume_corner(const ViewVolume *volume, float distance);
// False only if the box, carried into the camera's space by `to_view`, is wholly outside the volume.
bool view_volume_touches(const ViewVolume *volume, const Affine *to_view, Bounds box);
