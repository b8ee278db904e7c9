// Draws the ropes and soft bodies of a 2D world.
#pragma once

#include "commands/graphics/physics/painter.h"

void planar_painter_draw_softs(const PlanarPainter *painter, const World *world);
