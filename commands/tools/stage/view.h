// Where a world is seen from, and how the mouse changes that: an orbit around a point in 3D, pan and zoom in 2D.
#pragma once

#include "commands/physics/world.h"

typedef struct {
    Vec3 focus;       // metres
    float reach;      // how far from the focus the view's shorter side extends, in metres
    float yaw, pitch; // degrees; unused in 2D
    struct {
        int32_t left, right, bottom;
    } covered; // pixels at the edges that panels hide; the focus is in the middle of the rest
} View;

#define VIEW_DEFAULT ((View){.reach = 3, .yaw = 35, .pitch = 24})

// Movements are in pixels.
void view_orbit(View *view, float dx, float dy);
void view_pan(View *view, bool is_planar, float dx, float dy);
void view_zoom(View *view, int32_t wheel_clicks);
// The least reach at which all of the bounds show, when the focus is in their middle.
float view_reach_for(const View *view, Bounds bounds, bool is_planar);
// Goes this fraction of the way to that reach, and sooner to that focus.
void view_approach(View *view, Vec3 focus, float reach, float fraction);

// 3D: sets up a camera entity.
void view_place_camera(const View *view, int32_t camera);
// 2D: screen pixels for each metre, and the point at a pixel.
float view_scale(const View *view);
Vec3 view_point_at(const View *view, float x, float y);
