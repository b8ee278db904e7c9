// One contact's patches. A pair that has barely moved since its manifolds were made keeps them, and the solver corrects
// their separations (contact recycling, from Erin Catto's Box3D). That saves most of the collision work in a pile, and
// stops the jitter that comes from points flickering in and out. Any thread may call these, for a contact of its own.
#pragma once

#include "core/dynamics/step/stages.h"

// Whether they will do for this step. Those of two bodies that turn as one are turned with them.
bool patches_still_hold(const World *world, Contact *contact);
// Makes them afresh. They are rewritten in place if their number stays the same, and otherwise wait in the worker's list.
void patches_renew(const World *world, Worker *worker, Contact *contact, ContactChange *change);
// The same for a contact that has none, and whose shapes are known to be this far apart.
void patches_note_gap(const World *world, Contact *contact, float gap);
