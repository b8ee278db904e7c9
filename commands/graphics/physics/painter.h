// Painting a 2D world on a canvas, through the world's view.
#pragma once

#include "commands/physics/world.h"
#include "core/render/sprite.h"

typedef struct {
    const Canvas *canvas;
    float scale;        // canvas pixels a metre
    CanvasPoint origin; // where the world's origin is on the canvas
} PlanarPainter;

PlanarPainter planar_painter_for(const PhysicsWorld *world, const Canvas *canvas);

static inline CanvasPoint planar_painter_point(const PlanarPainter *painter, Vec3 point) {
    return (CanvasPoint){point.x * painter->scale + painter->origin.x, point.y * painter->scale + painter->origin.y};
}

// `flags` are DrawPhysicsWorld's.
void planar_painter_draw_world(const PlanarPainter *painter, const PhysicsWorld *world, int32_t flags);
// Fills a shape with a repeated picture. Without memory it refuses the running command.
void planar_painter_fill(const PlanarPainter *painter, const Shape *shape, Pose pose, const CanvasSprite *sprite);
