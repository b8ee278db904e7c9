// Cuts the images of 2D bodies that are shattered or carved.
#pragma once

#include "commands/physics/world.h"

// For PhysicsDisplay.break_image.
void broken_images_cut(PhysicsWorld *world, const struct Breakage *breakage);
