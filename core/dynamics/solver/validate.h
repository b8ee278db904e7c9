// Checks of what the solver relies on and promises. They are too slow for a release, so only the sanitized tests run them.
#pragma once

#include "core/dynamics/solver/kernels.h"

#ifdef TUMBLE_VALIDATE
enum { SOLVER_VALIDATES = 1 };
#else
enum { SOLVER_VALIDATES = 0 };
#endif

// No two constraints of a colour share a body that can move. It uses the plan's colours as scratch.
bool solver_plan_is_valid(SolverPlan *plan, const SolverGroup *group);
// Every stored force pushes, and friction is within its cone.
bool solver_patches_are_valid(const GroupSolver *solver);
// They are what the shape would be given if its world were loaded now.
bool solver_bounds_are_valid(const World *world, const BodyShape *shape, Bounds bounds);
