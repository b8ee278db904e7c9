// The constants that shape softs' results. Changing one changes the simulation version.
#pragma once

// What a soft starts with.
#define SOFT_FRICTION 0.6f
#define CLOTH_STRETCH 0.97f
#define SOFT_BODY_STRETCH 0.8f
#define SOFT_BODY_BEND 0.5f
// A rope's link is so many radii long, where the limits on their number allow.
#define ROPE_LINK_RADII 4.0f
// Any other soft's radius is this share of its mean link, up to so many metres.
#define SKIN_SHARE 0.2f
#define GREATEST_SKIN 0.015f
// Of the mean mass of its particles.
#define LEAST_MASS_SHARE 0.3f

// Softs take at least this many substeps a second, whatever the step.
#define SOFT_SUBSTEP_RATE 480.0f
// One that can tear, or whose tethers let it grow by more than the first factor, takes enough for them to add no more than
// this share to its stretch, or this strain; up to so many a second.
#define TETHERED_SLACK 1.05f
#define SUBSTEP_STRAIN_SHARE 0.2f
#define LEAST_SUBSTEP_STRAIN 0.02f
#define GREATEST_SUBSTEP_RATE 7680.0f
// In seconds. In a shorter substep a correction's rounding would be a noticeable speed, so it counts as this long.
#define SHORTEST_SOFT_SUBSTEP 1e-4f
// In m/s.
#define GREATEST_PARTICLE_SPEED 200.0f

// Stiffness is stated by what a soft's own weight does to it under this gravity, in m/s².
#define STANDARD_GRAVITY 9.81f
// At a stretch stiffness s, one that hangs by an end grows by (1 - s) / s times the first share. No load stretches it by
// more than so many times that, plus the slack.
#define HALF_STIFF_STRAIN 0.1f
#define STRAIN_RESERVE 10.0f
#define TETHER_SLACK 0.002f
// At a bending stiffness of 1, this share of a rope or cloth stands out from a table before it droops.
#define STIFFEST_OVERHANG 0.25f
// Bends reach over about this share of a soft's size, however finely it is divided.
#define BEND_SPAN_SHARE 0.05f
// At a bending stiffness b, a soft body's shape sags by (1 - b) / b times this share of its size.
#define HALF_STIFF_SAG 0.01f
// Its wobble has this damping ratio, plus this rate a second.
#define SHAPE_DAMPING_RATIO 0.1f
#define SHAPE_DAMPING_RATE 3.0f
// The share of its volume by which it strives to change in a substep.
#define GREATEST_SWELLING 0.02f
// Links continue each other as a thread where the cosine between them is above this.
#define THREAD_COSINE 0.9f

// Half the density of air in kg/m³, times a plate's drag coefficient; and the share of that which acts along a surface.
#define AIR_DRAG 0.7f
#define SKIN_DRAG_SHARE 0.06f
// In m²/kg, by kind. A mass that was left at its default must not make a large soft drift like tissue.
#define CLOTH_GREATEST_SAIL 1.0f
#define ROPE_GREATEST_SAIL 0.2f
#define BODY_GREATEST_SAIL 0.05f
// Air's drag fades at low speeds, so ropes and cloth also slow at this rate a second, by up to so many m/s².
#define CALMING_RATE 4.0f
#define GREATEST_CALMING 0.2f
#define BODY_CALMING_SHARE 0.25f
// Gusts turn the wind by up to this share of itself, and their pattern repeats once it has blown so many sizes.
#define GUST_SHARE 0.2f
#define GUST_PERIOD 20.0f

// Contacts are found within this share of a mean link, beyond the step's travel.
#define SHAPE_MARGIN_SHARE 0.5f
#define PAIR_MARGIN_SHARE 0.2f
// And within what a pull from the rest of the soft might add, up to so many links.
#define SURGE_LINKS 4.0f
// A closed soft whose links are shorter than this share of its size has no corners to poke a finer one with.
#define SMOOTH_SPACING_SHARE 0.15f
// Normals within this cosine are one surface's.
#define SAME_SURFACE_COSINE 0.98f
// Between its particles a soft's skin gives by this share of its radius, so only a sharply curved shape meets it there.
#define ELEMENT_GIVE_SHARE 0.6f
// In m/s: what starts inside something is pushed out no faster.
#define SOFT_PUSH_SPEED 1.0f
// An overlap between particles comes of surfaces that rock, so only this share of it is undone in a step, or they would
// rock on for ever.
#define ROCKING_PUSH_SHARE 0.3f
// A particle that bears a body borrows the inertia with which the load moves it this share of a link in a substep.
#define BEARING_GIVE_SHARE 0.03f
// It keeps this share of that in each step in which it needed less than half.
#define BORROWED_RETENTION 0.8f
// In m/s: the fastest that a rope takes back what it has been stretched by.
#define CABLE_HAUL_SPEED 0.5f
// Between two pins, a rope that is longer than its cable by more than this factor is drawn toward it.
#define WHIP_SLACK 1.006f
// In m/s: what it has borrowed lifts the body no faster, and so never throws it.
#define REBOUND_SPEED 0.05f
// A body rolls on a soft as up a slope of this gradient.
#define SOFT_ROLLING_RESISTANCE 0.06f
// And it moves with the soft as up one of this.
#define SOFT_SWAY_RESISTANCE 0.02f

// A soft may sleep once its particles have stayed for SLEEP_SECONDS within this many metres, or this share of its size, as a
// root mean square; and each within the factor times that, since a pinched one may tremble for ever.
#define SOFT_SLEEP_DISTANCE 0.003f
#define SOFT_SLEEP_SHARE 0.005f
#define LONE_STRAY_FACTOR 8.0f
// Faces tremble in proportion to their size, so a soft that has them is allowed this share of a link, up to so many metres.
#define TREMOR_SHARE 0.04f
#define GREATEST_TREMOR 0.012f
// In m/s: a body that lies on it or hangs from it then counts as still below this.
#define BORNE_SLEEP_SPEED 0.05f
