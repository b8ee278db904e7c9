// The constants that shape results. Changing one changes the simulation version.
#pragma once

#include "core/collision/shapes/tolerance.h"

// Contacts are damped springs. This is their stiffness at USUAL_SUBSTEPS; more substeps raise it in proportion.
#define CONTACT_HERTZ 30.0f
#define CONTACT_DAMPING_RATIO 10.0f
#define USUAL_SUBSTEPS 4
// A spring needs this many substeps in each cycle to stay steady.
#define SUBSTEPS_PER_CONTACT_CYCLE 8.0f
// Joints, and contacts with bodies that cannot be pushed, are this much stiffer.
#define FIRM_STIFFENING 2.0f
// Overlapping shapes are pushed apart no faster than this, in m/s.
#define MAX_PUSH_SPEED 3.0f

// A hit bounces if it is faster than this, in m/s, and than what gravity adds along its normal in BOUNCE_FALL_TIME
// seconds. So a ball comes to rest on a floor, yet rebounds from a cushion however gently it rolls there.
#define BOUNCE_LEAST_SPEED 0.05f
#define BOUNCE_FALL_TIME 0.1f

// Shapes start touching when they push each other or are closer than the first gap, and stop beyond the second.
#define TOUCH_BEGIN_GAP (0.2f * COLLISION_SLOP)
#define TOUCH_END_GAP (2 * COLLISION_SLOP)

// Manifolds are reused until the shapes have drifted by this share of the thinner one's inner extent, or by
// COLLISION_MARGIN, which is when points that were left out could start to matter.
#define DRIFT_SHARE 0.05f

// Fat bounds stand off by this share of a shape's size, up to the limit in metres.
#define FAT_MARGIN_SHARE 0.125f
#define FAT_MARGIN_LIMIT 0.05f

// A body that moves more than this share of its inner extent in a step is swept.
#define FAST_SHARE 0.5f

// An island sleeps when all its points have been slower than this, in m/s, for so many seconds. A body that touches
// nothing has nothing to slow it, so it has to be all but still.
#define SLEEP_SPEED 0.05f
#define LONE_SLEEP_SPEED 0.002f
#define SLEEP_SECONDS 0.5f
// Nor does that time count while a body's speed grows by more than this share a second.
#define SLEEP_GROWTH_RATE 0.2f

// A one-way shape is solid where the cosine between the normal and its upper side is above this.
#define ONE_WAY_COSINE 0.5f

// Bounds that keep every product in the solver within a float.
#define LEAST_MASS 1e-9f
#define GREATEST_MASS 1e15f
#define GREATEST_SPEED 1e9f
#define GREATEST_FORCE 1e30f
#define GREATEST_COORDINATE 1e9f
// Smaller speeds and forces become zero, before they decay into denormals, which are slow.
#define NEGLIGIBLE 1e-15f
