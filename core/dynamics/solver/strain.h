// Extra substeps, for islands too dense to solve directly: heaps, walls and nets. A soft constraint gives way by its force,
// times its bodies' inverse masses, over its angular frequency squared. Its strain is that distance, at the usual
// stiffness, over the distance that would be noticed. Taking n times the substeps makes everything n times the frequency,
// which divides the distance by n². Taking n times the iterations would only divide it by n.
#pragma once

#include "core/dynamics/solver/islands.h"
#include "core/dynamics/tuning.h"

// A contact's stiffness without refinement, and how far it then gives way for each m/s² of force over mass.
float strain_contact_hertz(float step, int32_t substeps);
float strain_give_per_load(float step, int32_t substeps);

// Of a jointed body.
float strain_of_spin(const World *world, const Body *body);
// Likewise for one that spins against something, as a top does. Its contact would work against its gyroscopic effect.
float strain_of_top(const World *world, const Body *body);
// Raises a net's strain for a body that is about to land on it. Stiffening it once it had stretched would add energy.
void strain_foresee_load(const World *world, const ContactLink *link, Island *island);
// Substeps come in grades about a quarter apart, so that error has no large step and yet islands can share batches.
enum { STRAIN_GRADES = 13 };
int32_t strain_grade(const Island *island);
int32_t strain_substeps(int32_t grade, int32_t usual);
// Sets the kept strain of a group's islands, from the forces that the solver has just stored.
void strain_measure(const World *world, const Islands *islands, const SolverGroup *group, float give_per_load);
