// The constants that shape results. Changing one changes the simulation version. The contacts' and joints'
// frequencies, the firm contacts' damping, the nudging speed, the margins and the wait for sleep follow Box3D's defaults.
#pragma once

#include "core/collision/shapes/tolerance.h"

// Contacts are damped springs. This is their stiffness at USUAL_SUBSTEPS; more substeps raise it in proportion.
#define CONTACT_HERTZ 30.0f
// A tall wall creeps over, or sways ever more, unless its contacts give way far more slowly than it would fall.
#define CONTACT_DAMPING_RATIO 30.0f
#define USUAL_SUBSTEPS 4
// A spring needs this many substeps in each cycle to stay steady.
#define SUBSTEPS_PER_CONTACT_CYCLE 8.0f
// Joints, and contacts with bodies that cannot be pushed, are this much stiffer.
#define FIRM_STIFFENING 2.0f
#define FIRM_DAMPING_RATIO 5.0f
// An overlap gives bodies no more than the first speed, in m/s, and moves them apart no faster than the second.
#define GREATEST_PUSH_SPEED 0.1f
#define GREATEST_NUDGE_SPEED 3.0f
// In m/s. A contact that is asked to give way or to part faster than this is damped less: as one that would undo this many
// times its overlap in a second.
#define CREEP_SPEED 0.005f
#define LEAST_PARTING_RATE 9.0f
// As shares of a contact's drift limit, which is 2 cm or less for thin shapes: how far it may rest sunk without learning
// its load, how much farther it learns at half the full rate, and how far a load would sink it before it is solved directly.
#define RESTING_SINK_SHARE 0.04f
#define PLAIN_SINK_SHARE 0.2f
#define NOTICED_SINK_SHARE 0.6f
// It is then eased out to this share. That leaves a little to learning, or it would be solved again until it was just there.
#define EASED_SINK_SHARE (1.5f * RESTING_SINK_SHARE)
// In seconds. Learning has to be slower than a stack sways.
#define LEARNING_TIME 0.25f
// A contact that stiffens does not throw its load up, until it is this many times stiffer than the load had made it.
#define LEAST_LEARNT_SHARE 64.0f
// A contact's row is held by locks, and is left out, if its inverse mass is below this share of the bodies' own.
#define LOCKED_CONTACT_SHARE 1e-6f
// Four points on a face have three motions between them. Their diagonal is multiplied by this so that it has an inverse.
#define RIGID_PADDING 1.003f
// Friction has one direction left if the determinant of its two, scaled to a trace of 1, is below this.
#define LOCKED_FRICTION_SHARE 1e-5f
// However far a point is from touching, it counts this much toward the middle of its patch.
#define LEAST_POINT_WEIGHT 1e-3f
// A patch holds up its share of a newly built wall if the cosine between its normal and the vertical is above this.
#define LEVEL_COSINE 0.9f
// The diagonal for sliding is padded by this share of its trace, so that it has an inverse under locks.
#define SLIDING_PADDING 0.003f
// In radians/s: a patch that rolls much slower than this holds a twist as if it stood.
#define STANDING_SPIN 1.0f
// In radians/s: what turns more slowly than this carries its load straight, which is out by a millionth of its radius a second.
#define CARRYING_SPIN 0.01f

// In radians a substep: a body that spins faster than this against something has its gyroscopic effect taken with care.
#define SPINNING_TURN 0.05f

// A hit bounces if it is faster than this, in m/s, and would hop higher than LEAST_HOP metres, for longer than so many
// substeps. So a ball comes to rest on a floor, yet rebounds from a cushion however gently it rolls there.
#define BOUNCE_LEAST_SPEED 0.05f
#define LEAST_HOP COLLISION_SLOP
#define LEAST_HOP_SUBSTEPS 4.0f
// In metres: a point that ends a substep this close hits in it, so that rounding never hands a hit to the iterations.
#define HIT_GAP 1e-4f
// A patch starts no more bounces than this in a substep. Only a body that rattles in a gap needs more.
enum { MOST_STRIKES = 16 };
// In rows solved: an island's bounces in a substep stop at this, about a millisecond's work and enough for a rack of 55 balls.
// Those that are no echo may take so many more for each of its patches.
enum { MOST_STRIKE_WORK = 4096, STRIKE_WORK_PER_PATCH = 2 };

// The direct solver. A rigid row is this many times as stiff as its region is heavy, and leaves that share of its error.
#define RIGID_WEIGHT 20.0f
// Or this over the square of its number of bodies, if that is more.
#define LONE_RIGID_WEIGHT 1000.0f
// In place of the first, for the points of a heap without joints.
#define HEAP_RIGID_WEIGHT 0.5f
// In m/s or radians/s: an error of speed that is not worth solving for.
#define SETTLED_SPEED 1e-4f
// In m/s: a strained patch is left alone while an iteration changes its speed by less than this over its depth squared.
#define CALM_SPEED 3e-3f
// In a heap it may also change by this share of the speed at which it slides and rolls, up to so many m/s.
#define CALM_UNREST_SHARE 0.25f
#define CALM_UNREST_SPEED 0.05f
// The most neighbours that a body may have left when its turn comes to be eliminated. The work goes as its square.
enum { DIRECT_MOST_NEIGHBOURS = 8 };
// It takes no more rounds than this to find which rows are at their bounds, and halves each round's step so often.
enum { DIRECT_MOST_ROUNDS = 30, DIRECT_LINE_HALVINGS = 8 };
// A step is taken whole if the energy at its end climbs at less than this share of what its mass alone gives.
#define DIRECT_OVERSHOOT 0.1f
// It ends when no impulse is off by more than this share of itself, plus what would give its row this speed.
#define DIRECT_TOLERANCE 0.05f
#define DIRECT_MISSED_SPEED 0.01f
// Nor may a joint carry more than its threshold by this share.
#define STRICT_TOLERANCE 0.01f
// In m/s: a patch that slides or rolls faster than this, among so many bodies, has its friction left to the iterations.
#define TUMBLING_SPEED 0.5f
enum { TUMBLING_BODIES = 4 };
// Friction counts as sliding above this share of its budget.
#define SLIDING_SHARE 0.999f
// In m/s: it is no stiffer than would spend its budget on this slip, since Newton's method cannot find a sharper corner.
#define STICKING_SLIP 0.05f
// A patch pushes with no more than would give its whole region this many times its greatest speed plus CRUSH_SPEED m/s.
#define CRUSH_LEVERAGE 10.0f
#define CRUSH_SPEED 1.0f
// Each body of a stack adds about its mass over the rows' weight to the share of an answer's energy that strains them. A
// region where that share is this many times more is jammed.
#define JAMMED_STRAIN 4.0f
// The next substep starts from no more than so many times a direct solve's last impulses, plus what would give its region
// this speed in m/s. The rest was a hit, which is over.
#define WARM_GROWTH 2.0f
#define WARM_SPEED 0.05f
// Iterations cope with masses that differ by less than this factor.
#define MASS_CONTRAST 8.0f
// Beyond it a patch is strained by a load up to this many times smaller. So is a jointed body's, in a slender island: an
// iteration gives a wheel only the grip of its own mass, and not its car's.
#define EARLIEST_NOTICE 16.0f
// In a slender stack it is this many times, since iterations would leave it swaying.
#define SWAY_NOTICE 5.0f
// An island is slender with up to one loop for so many bodies, and so many more.
enum { SLENDER_BODIES_PER_LOOP = 4, SLENDER_SPARE_LOOPS = 8 };
// In any other a region has the first number of bodies, and up to the second until they weigh as much as its seed. It has up
// to the third if those are all that bear the seed. Solving so many takes a millisecond or two.
enum { HEAP_REGION_BODIES = 8, HEAP_REGION_MOST_BODIES = 32, BLOCK_MOST_BODIES = 128 };
// A patch helps to bear the seed if the cosine between their normals is above this.
#define BEARING_COSINE 0.5f
// In m/s: a face that lands on another faster than this, in an island no larger than a block, has all of that solved.
#define LANDING_SPEED 0.5f
// Without joints, only half its bodies may meet at single points, and so many more.
enum { SLENDER_SPARE_POINTS = 2 };

// An island of so many constraints, whose batches take about 10 MB, is sliced into bands. With fewer constraints in a
// band too many batches are part empty, and with fewer bands threads wait for each other.
enum { SMALLEST_SLICED_GROUP = 32000, SMALLEST_BAND = 2000, FEWEST_BANDS = 8 };
// It is sliced along X, or else Z, if that is at least this share of its length, so that the axis seldom changes.
#define BAND_AXIS_SHARE 0.8f
// In cells: their edges avoid round numbers, where bodies are put.
#define BAND_CELL_OFFSET 0.37

// A limp figure has at least so many bodies, and weighs no more than this many times the lightest.
enum { FEWEST_LIMBS = 5 };
#define LIMB_MASS_RATIO 200.0f
// In m/s²: a hinge whose motor can hold its limb out against this is no longer limp. Ball joints' friction and springs
// do not count: iterations hold them to within millimetres.
#define LIMB_FRICTION_LOAD 20.0f
// In metres. It takes one more iteration for each such distance that a limb travels in a substep, up to so many in all.
#define LIMB_PARTING 0.007f
enum { MOST_LIMB_ITERATIONS = 6 };
// In metres: a lasting load that opens its joints by this has it take extra substeps.
#define UNNOTICED_LIMB_GAP 0.04f

// A tree's joints are this many times as stiff as it is heavy.
#define TREE_FIRMNESS 1e5f
// A loop's joints have this many times the joints' frequency, and creep rather than ring.
#define LOOP_STIFFENING 4.0f
#define LOOP_DAMPING_RATIO 10.0f
// In m/s² of load for the mechanism's mass. Above it a loop's joint gives way as the square root of the load.
#define LOOP_HARDENING_LOAD 35.0f
// A joint's spring answers no more error than this, in metres and radians. The rest is closed by nudging, at this rate a
// second and by at most so many radians a substep.
#define PUSHED_GAP 0.003f
#define PUSHED_BEND 0.01f
#define FREE_ERROR_SHARE 0.03f // of those in a tree that touches nothing, whose energy would show it
#define LOADED_ERRORS 5.0f     // times as much more, where its load accounts for it
#define NUDGE_RATE 40.0f
#define GREATEST_NUDGE_TURN 0.1f
// No more than this share of an error is nudged away in a substep.
#define GREATEST_NUDGE_SHARE 0.5f
// In metres or radians: a limit that is farther off than this is left to the iterations.
#define NEAR_STOP_GAP 0.1f
// In radians² a substep²: a swing under tension that is faster than this is damped. A chain of them is unstable at 2.
#define STEADY_SWAY 1.0f
// A mechanism is solved again, up to so many times in all, when its tension has grown by this factor past what it was
// steadied for, or its bodies turn so differently from what was expected that an arm is out by this share of its length.
#define OUTGROWN_TENSION 1.5f
#define MISSED_ARC_SHARE 0.01f
#define FREELY_MISSED_ARC_SHARE 1e-5f // where its island has no contacts
#define LAST_MISSED_ARC_SHARE 1e-3f   // and there for the last attempt
enum { MECHANISM_MOST_ATTEMPTS = 4 };
// What is expected of a body differs from its last velocity by no more than this share.
#define EXPECTED_CHANGE_SHARE 0.25f
// A body's inertia is at least this share of what its mass has about its anchors. With less, rounding swamps the smaller
// part of a joint's compliance; and a pendulum's period changes by only half this share.
#define LEAST_INERTIA_SHARE 1e-4f
// A motor that a limit holds below this share of its speed is stalled.
#define STALLED_SHARE 0.5f
// One that gives more than this share of its greatest effort has none to spare.
#define STRAINING_SHARE 0.999f
// A winch makes up this share of its lag in a step, and forgets any beyond so many metres: the load has pulled that out.
#define WINCH_CATCH_UP 0.5f
#define WINCH_SLIP 0.002f
// In radians: a hinge that is past a limit by no more than this is at that limit, and not a turn away from it.
#define HINGE_ROUNDING 0.01
// A ball joint's twist is taken to change at most this many times as fast as its spin, near half a turn of swing.
#define GREATEST_TWIST_RATE 20.0f
// A path's tangent whose Y is above this is too steep to tell which way is up.
#define STEEP_SINE 0.9f

// The share of a joint's row's compliance that must be left once earlier rows are held: some thirty roundings' worth.
#define PIVOT_SHARE 2e-6f
// Squared: a direction within 3e-5 radians of a locked one counts as locked.
#define LOCKED_SHARE 1e-9f
// In m²: a body that cannot travel along a row is not turned by a lever under a millimetre.
#define LEAST_LEVER_SQUARED 1e-6f
// A joint in a net or a limp figure has at least this damping ratio, and takes more so as to close its error at no more than
// this rate a second. That calms a taut net, and lets stiffness change without a jolt.
#define RIGID_DAMPING_RATIO 2.0f
#define RIGID_BIAS_RATE 34.0f

// How far a joint in a net may give way unnoticed: in metres, as a share of a small body's reach, and in radians.
#define UNNOTICED_GAP 0.001f
#define UNNOTICED_GAP_SHARE 0.01f
#define UNNOTICED_BEND 0.004f
// An island takes at most this many times the substeps.
enum { MOST_REFINEMENT = 16 };
// A net gives way without falling down, so for its joints' sake it does no more than the work of this many.
#define NET_WORK_LIMIT 6144.0f
// The most iterations in a pass over a net whose joints are at their breaking point.
enum { MOST_BREAKING_ITERATIONS = 24 };
// A patch's strain is 1 where it would sink by this share of its drift limit, before it had learnt its load.
#define STRAINED_SINK_SHARE 1.2f
// An island's is this many times its patches' mean, by load, which is a third more than a wall's lowest course has.
#define STRAIN_PEAK_FACTOR 2.0f
// In m/s: a patch that slides or rolls much faster than this is on its way somewhere, and its strain does not count.
#define RESTING_SPEED 0.15f
// In metres. A load that would sink a patch farther counts as its square, since it could buckle what bears it.
#define BUCKLING_SINK 0.02f
// In radians a substep: a jointed body that turns further than this takes more substeps, as its arcs are followed less well.
#define EASY_TURN 0.2f
// And a loose one that spins against something. A top loses its spin to the substeps as about the eighth power of this.
#define EASY_TOP_TURN 0.4f
// The strain of that counts this many times in an island that touches nothing.
#define FREE_SPIN_STRAIN 4.0f
// A strain grows by at most this factor a step, so a hit, which passes, costs nothing. Stiffening a net all at once
// would jolt it, so where that could break it the factor is the second.
#define STRAIN_GROWTH 1.4f
#define BRITTLE_STRAIN_GROWTH 1.01f
// It is forgotten by this factor a step, while the new one is below the share of it. Each change of substeps is a small jolt,
// so an island that went back and forth would never rest.
#define STRAIN_RETENTION 0.9f
#define FORGETTING_SHARE 0.7f
// Stiffening a stretched joint gives it energy, so a net's or a pendulum's must not rise and fall with each swing.
#define SWINGING_STRAIN_RETENTION 0.995f
#define SWINGING_FORGETTING_SHARE 0.4f

// Shapes start touching when they push each other or are closer than the first gap, and stop beyond the second.
#define TOUCH_BEGIN_GAP (0.2f * COLLISION_SLOP)
#define TOUCH_END_GAP (2 * COLLISION_SLOP)

// Manifolds are reused until the shapes have drifted by this share of the thinner one's inner extent, or by
// COLLISION_MARGIN, which is when points that were left out could start to matter.
#define DRIFT_SHARE 0.05f
// As a share of that limit, the clearance of a pair whose patches are made for the middle of the step, which tells it from
// others. It leaves a tenth of the limit, since arms that lag at all feed a swing.
#define MIDWAY_CLEARANCE (-0.9f)
// Nothing swings about the pull itself, but links twist against each other. That moment is raised this share as far.
#define HANGING_TWIST_SHARE 0.25f
// In radians a step: two jointed bodies that both turn by less than this leave their arc by under 0.2 mm for each metre.
#define WRAPPING_TURN 0.02f

// A new manifold takes over the forces of an old one whose normal is within this cosine.
#define SAME_PATCH_COSINE 0.9f
// In metres: shapes that were made in one place are taken to be up to this far apart.
#define SCATTER_WIDTH (0.2f * COLLISION_SLOP)
// Joins in scenery. In metres: surfaces this close to one plane are level with each other, and one is measured from the
// second distance above it and to either side of the edge.
#define SEAM_LEVEL_GAP (0.2f * COLLISION_SLOP)
#define SEAM_PROBE_REACH COLLISION_MARGIN
// Normals this close are the same. A surface that rises from its neighbour more steeply than the sine is a wall.
#define SEAM_SAME_NORMAL 5e-4f
#define SEAM_HOLLOW_SINE 0.5f
// Fat bounds stand off by this share of a shape's size, up to the limit in metres.
#define FAT_MARGIN_SHARE 0.125f
#define FAT_MARGIN_LIMIT 0.05f

// They also reach ahead by this many steps' travel.
#define STEPS_AHEAD 3.0f
// A pair looks ahead when it closes by this many times its drift limit in a step: a fifth of the thinner one's thickness.
#define AHEAD_DRIFTS 8.0f
// Or, against scenery, by this many metres.
#define SCENERY_CLOSING (2.5f * COLLISION_MARGIN)
// In metres: a body only grazes what stands less proud than this in its way. Moving bodies are often sunk into each other.
#define GRAZED_SCENERY_STEP (2 * COLLISION_SLOP)
#define GRAZED_STEP (2 * COLLISION_MARGIN)
// In radians a step. A cast turns the short way round, and a faster spin is left to the backstop.
#define GREATEST_FORESEEN_TURN 2.0f
// The point that guards a body's middle gives way by this share of its inner extent, so that its real points come first.
#define GUARD_SLACK_SHARE 0.1f
// The backstop sweeps a body that has moved more than this share of its inner extent in a step.
#define FAST_SHARE 0.5f
// Or one that has been pushed this share out of its way, as a body that has pierced a mesh may be pushed on through.
#define SWERVE_SHARE 0.05f
// Or one that touches a kinematic body which turns by more radians than this in a step: the patch follows a straight line.
#define SWEEPING_TURN 0.1f
// Or one that meets a body of several shapes which is kinematic, or is this many times its size.
#define CONTAINER_SIZE 2.0f
// It counts as sunk in a shape once they overlap by this share. It then slides along so many surfaces in a step, which is
// enough for a corner, and is lifted from each by the second share.
#define SUNK_SHARE 0.2f
#define LIFT_SHARE 0.1f
enum { MOST_SLIDES = 3 };
// It follows a spin through up to so many times GREATEST_FORESEEN_TURN in a step.
enum { MOST_SPIN_LEGS = 8 };

// An island sleeps when all its points have been slower than this, in m/s, for so many seconds.
#define SLEEP_SPEED 0.002f
#define SLEEP_SECONDS 0.5f
// That is by how they move. Iterations can leave a squeezed body a speed that takes it nowhere, and it may be up to this.
#define SLEEP_STRAY_SPEED 0.05f
// Nor does that time count while a body's speed grows by more than this share a second.
#define SLEEP_GROWTH_RATE 0.2f

// The search for water's impulse ends when its error is this share of its answer, or after so many tries along each of so
// many lines.
#define WATER_TOLERANCE 0.1f
enum { WATER_MOST_TRIES = 32, WATER_MOST_LINES = 12 };
// In radians: the most that a body is turned by along one line.
#define WATER_TRIED_TURN 0.25f
// A load that rests on a float presses on it with at least this share of its weight, which is enough to tell it is there.
#define CARGO_TOKEN_SHARE 1e-5f

// Characters. Ground this near, in metres, is underfoot, and a blow that lifts one faster than this, in m/s, takes it off.
#define GROUND_REACH (2 * COLLISION_SLOP)
#define LIFT_OFF_SPEED 0.1f
// In m/s²: one pushes and resists with its mass times this, about twice its weight, unless it is given a strength.
#define CHARACTER_STRENGTH 20.0f
// Feet never slip on ground of this friction. On ground with none they still give this, in m/s², so as not to be stranded.
#define SURE_FRICTION 0.6f
#define LEAST_TRACTION 0.5f
// One is pinned if it could give way to a push only by moving more than 1 / this times as fast as the pusher.
#define PINNED_SHARE 0.3f

// A one-way shape is solid where the cosine between the normal and its upper side is above this.
#define ONE_WAY_COSINE 0.5f

// In m². The inertia of a body without solid shapes is that of a ball 1 m across, and no body's is less than the second.
#define BARE_INERTIA_PER_KG 0.1f
#define LEAST_INERTIA_PER_KG 1e-9f
// No principal moment is a smaller share of the largest, so that the inverse is well within a float's precision.
#define LEAST_MOMENT_SHARE 1e-5f
// An inertia whose moments differ by less than this share, which rounding can give, is the same any way up.
#define EVEN_INERTIA_SHARE 1e-5f
// However heavy its damping, a body answers this share of a push, and so never has an infinite mass.
#define LEAST_DAMPED_RESPONSE 1e-9f

// In seconds. A program that stalls loses time beyond this, so that catching up cannot stall it again.
#define LONGEST_UPDATE 0.25f
// A step is due when all but this share of its time has come, so that rounding never holds one back a frame.
#define DUE_TOLERANCE 1e-4
// Likewise a target is reached in this step if its time is no more than this many times the step's.
#define ARRIVAL_TOLERANCE 1.0001f

// In m/s and radians/s, until the program sets a body's own.
#define DEFAULT_MAX_SPEED 400.0f

// Bounds that keep every product in the solver within a float.
#define LEAST_MASS 1e-9f
#define GREATEST_MASS 1e15f
#define GREATEST_SPEED 1e9f
#define GREATEST_UNSHARED_SPEED 1e6f // of a light body, before its constraints have shared a push out
#define GREATEST_FORCE 1e30f
#define GREATEST_COORDINATE 1e9f
// Smaller speeds and forces become zero, before they decay into denormals, which are slow.
#define NEGLIGIBLE 1e-15f
