// Which hits bounce, and bounces that travel from ball to ball.
//
// The solver stops every hit and then adds the rebound, treating all that touches as struck at once. That is wrong for
// Newton's cradle or a rack of snooker balls, where a hit travels as a chain of collisions between two. Those are
// played out before the solver runs, among round bodies whose contacts all bounce. No such collision gains energy.
#pragma once

#include "core/dynamics/solver/islands.h"

// How fast a link's bodies approach, if that is fast enough to bounce, else 0.
float bounce_speed_of(const World *world, const ContactLink *link);
// Changes velocities, and leaves the solver no bounce to add where it has been made. False without memory.
bool bounces_pass_on(World *world, Islands *islands);
// After the solver: adds those collisions to what the patches and links report.
void bounces_report(World *world, Islands *islands);
