// Extra work for the islands that need it. A soft constraint gives way by its force, times its bodies' inverse masses,
// over its angular frequency squared. Its strain is that distance, at the usual stiffness, over the distance that would
// go unnoticed. Taking n times the substeps makes everything n times the frequency, which divides the distance by n².
// So a tall stack, a heavy body on a light one, or a weight on a chain calls for its own effort.
#pragma once

#include "core/dynamics/solver/islands.h"

// Joints may take more than contacts, because what they give adds up along a chain.
enum { MAX_CONTACT_EFFORT = 16, MAX_EFFORT = 64 };

// A sweep passes on only a light body's share of a heavy one's hit, and the warm start turns what is left into a
// rebound, however short the substep. So the step of such a hit takes more sweeps, up to 2 to this power.
enum { MAX_SWEEP_DOUBLINGS = 7 };

// The extra effort of an island, times its constraints, is at most this. So a pile of thousands never slows down for
// the sake of its few most squeezed contacts, and no island costs much more than such a pile.
enum { EXTRA_WORK_LIMIT = 4096 };

// How far, in metres, a contact may give way unnoticed.
#define UNNOTICED_GIVE 0.006f

// It is also no more than this share of its drift limit.
#define UNNOTICED_SHARE 0.5f

// A contact's stiffness without extra effort, and how far it then gives way for each m/s² of force over mass.
float strain_contact_hertz(float step, int32_t substeps);
float strain_give_per_load(float step, int32_t substeps);

// Toward that limit a joint counts for half: large islands of them are nets and cloth, whose substeps are cheap.
static inline int32_t strain_work(const Island *island) {
    return island->contact_count + (island->joint_count + 1) / 2;
}

static inline bool strain_can_be_eased(const Island *island) {
    return strain_work(island) <= EXTRA_WORK_LIMIT;
}

// Raises an island's strain, for this step alone, if a body of it is jointed and spins fast.
void strain_foresee_spin(const World *world, const Body *body, Island *island);
// Raises an island's strains for a contact that is about to begin, whose force is not known yet.
void strain_foresee(const World *world, const ContactLink *link, Island *island);
SolverEffort strain_effort(const Island *island);
// Sets the new strain of a group's islands, from the forces that the solver has just stored.
void strain_measure(const World *world, const Islands *islands, const SolverGroup *group, float give_per_load);
// What its bodies remember for the next step.
float strain_to_keep(const Island *island);
