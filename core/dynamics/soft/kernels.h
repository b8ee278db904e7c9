// The softs' kernels, which are compiled once for each SIMD path. They work on whole groups (see layout.h), and sum over
// each of a group's eight places apart, so every path gives the same bits.
//
// Constraints move points directly, as in XPBD with small steps (Macklin, Müller and Chentanez, 2016; Macklin and others,
// 2019). With error C, inverse masses w and gradients g, a point moves by -w g C / (sum of w g² + compliance / substep²).
#pragma once

#include "core/base/simd.h"
#include "core/collision/shapes/convex.h"
#include "core/dynamics/soft/layout.h"

// One soft's points while it is solved, measured from an origin near them.
typedef struct {
    SoftPoint *points;
    SoftPoint *starts;              // as the substep began
    SoftPoint *velocities, *pushes; // a push is an acceleration; their weights are 0
    Vec3Group *gradients;           // of its volume
    Vec3Group *deviations;          // from its shape, in the last substep
    const SoftLayout *layout;
    bool is_line; // it has no faces
} SoftArrays;

typedef struct {
    Vec3 gravity, wind;
    Vec3 gusts[2];  // the most that they add, across the wind
    Vec3 gust_rate; // of their phase, a metre
    float gust_phase;
    float width; // of a line
    float drag, greatest_sail;
    float calming, greatest_calming; // in the step: the share of its speed that a point loses, and the most in m/s
    float seconds;
} SoftAir;

// The water at each point. Where there is none, all is 0.
typedef struct {
    float surface[SOFT_GROUP]; // its height, or that of the highest water that lies on it
    float density[SOFT_GROUP], drag[SOFT_GROUP];
    Vec3Group current;
} WaterGroup;

typedef struct {
    const WaterGroup *groups;
    Vec3 up;
    float gravity, radius, seconds;
    float skin_volume; // for each kilogram
    float volume;      // that it encloses, signed as the layout's, or 0 unless its gradients are up to date
} SoftBath;

// Sums over the points of mass times position, and of that times each coordinate of the rest shape.
typedef struct {
    Vec3 first;
    Mat3 mixed;
} SoftMoments;

// A box with rounded edges, which spheres and capsules are too; or all that is below a plane.
typedef struct {
    MatrixPose place;
    Vec3 half_size;
    float rounding;
    bool is_plane;
} RoundedBox;

// How each point lies to one shape.
typedef struct {
    Vec3Group normal;
    float gap[SOFT_GROUP];
} GapGroup;

// How a body has moved since the step began, and how it moves in this substep. The weight of `shift` is how many times
// lighter it must seem, since each of its contacts is solved as if it were the only one (Tonge and others, 2012).
typedef struct {
    SoftPoint shift, turn, slide, spin;
} ProxyMotion;

// A weighted mean of up to three points stays above a plane that moves with a body.
typedef struct {
    int32_t points[3][SOFT_GROUP];
    int32_t proxy[SOFT_GROUP];
    float weights[3][SOFT_GROUP];
    Vec3Group normal, arm;
    Vec3Group belt; // a conveyor's velocity
    float offset[SOFT_GROUP];
    float overlap[SOFT_GROUP]; // at the start of the step, which is undone gently
    float friction[SOFT_GROUP];
    float normal_give[SOFT_GROUP], sliding_give[SOFT_GROUP]; // the body's inverse masses there
    Vec3Group push;                                          // the last one on the points, as mass times distance
} ShapeContactGroup;

// The same for one point and a body that does not move.
typedef struct {
    int32_t point[SOFT_GROUP];
    Vec3Group normal;
    float offset[SOFT_GROUP], overlap[SOFT_GROUP], friction[SOFT_GROUP];
} PlainContactGroup;

// The weighted sum of four points stays `thickness` along a normal. Where the last three are a face, the normal is its own.
typedef struct {
    int32_t points[4][SOFT_GROUP];
    float weights[4][SOFT_GROUP];
    Vec3Group normal;
    float thickness[SOFT_GROUP], overlap[SOFT_GROUP], friction[SOFT_GROUP];
    float is_face[SOFT_GROUP];
} PairContactGroup;

// Points of one soft, each against a wall of another: a face, or in 2D a link, whose last corner repeats.
typedef struct {
    int32_t point[SOFT_GROUP], corners[3][SOFT_GROUP];
    // What measure_walls finds
    Vec3Group normal, weights; // toward the point, and where the two will meet
    float side[SOFT_GROUP];    // -1 if that is against the wall's winding
    float gap[SOFT_GROUP];
    float score[SOFT_GROUP]; // lower for a better contact, and FLT_MAX for none
} WallGroup;

typedef struct {
    SoftArrays probes, elements;
    float seconds, thickness, margin;
    float outward; // 1 or -1 by the winding, if the walls enclose something; else 0
} SoftPair;

typedef struct {
    void (*blow)(const SoftArrays *soft, const SoftAir *air); // sets the pushes
    void (*advance)(const SoftArrays *soft, float substep);
    void (*settle)(const SoftArrays *soft, float substep); // gives the velocities what the constraints did
    void (*hold_links)(const SoftArrays *soft, float softness);
    void (*hold_long_links)(const SoftArrays *soft, float slack);
    void (*hold_bends)(const SoftArrays *soft, float softness);
    // Moves points by `share` of their excess. Returns the sum of their masses times their moves.
    Vec3 (*hold_tether)(const SoftArrays *soft, int32_t tether, float slack, float share);
    float (*line_length)(const SoftPoint *first, int32_t link_count);
    void (*hold_volume)(const SoftArrays *soft, float volume);
    SoftMoments (*sum_moments)(const SoftArrays *soft);
    // Takes away `pull` of each point's deviation from the shape at this place, and `damping` of the change in that.
    void (*hold_shape)(const SoftArrays *soft, const MatrixPose *place, float pull, float damping);
} ParticleKernels;

typedef struct {
    void (*soak)(const SoftArrays *soft, const SoftBath *bath);
} SoftWaterKernels;

// `undone` is how much of an overlap should be gone by now. Proxies are `stride` bytes apart.
typedef struct {
    void (*hold_plain)(const SoftArrays *soft, const PlainContactGroup *groups, int32_t count, float undone);
    // Sets each push's x to 1 where the contact is pressed, else 0.
    void (*find_pressed)(const SoftArrays *soft, ShapeContactGroup *groups, int32_t count, float undone,
                         const ProxyMotion *proxies, size_t stride);
    void (*hold_shapes)(const SoftArrays *soft, ShapeContactGroup *groups, int32_t count, float undone, float seconds,
                        const ProxyMotion *proxies, size_t stride);
    void (*hold_pairs)(const SoftArrays *softs, const PairContactGroup *groups, int32_t count, float undone);
} SoftContactKernels;

enum { MOST_CANDIDATES = 256 };

// Ways are a step's travel as seen from something that moves at `drift`.
typedef struct {
    void (*measure_gaps)(const SoftArrays *soft, const RoundedBox *box, GapGroup *gaps);
    // Lists in order the points whose ways meet both a box and what is below a plane, spare ones too. Returns how many.
    int32_t (*list_points)(const SoftArrays *soft, Vec3 drift, float seconds, Bounds box, HalfSpace lid,
                           int32_t *found);
    // How far the ways of its particles reach along a direction.
    float (*reach_along)(const SoftArrays *soft, Vec3 drift, float seconds, Vec3 direction);
    // Fits the layout's boxes round its elements' ways, and returns the box round all.
    Bounds (*fit_boxes)(const SoftArrays *soft, Vec3 drift, float seconds);
    // Lists the places of the elements whose boxes meet one, as far as there is room.
    int32_t (*list_elements)(const SoftLayout *layout, const Bounds *box, int32_t found[MOST_CANDIDATES]);
    void (*measure_walls)(const SoftPair *pair, WallGroup *groups, int32_t count);
} SoftSearchKernels;

// Eight points in a shape's space, and how they lie to one of its pieces.
typedef struct {
    Vec3Group at;
    float reach[SOFT_GROUP];
    float least_distance; // nearer than this, rounding would spoil a normal
    Vec3Group normal, nearest;
    float distance[SOFT_GROUP]; // 0 where the point is that near or inside, or the piece is of no kind that lanes know
} ProbeGroup;

typedef struct {
    // Returns a bit for each place that is within its reach. Only those are sure to be measured.
    uint32_t (*measure)(const Convex *piece, ProbeGroup *group);
} SoftPieceKernels;

SIMD_DECLARE(const ParticleKernels, particle_kernels);
SIMD_DECLARE(const SoftContactKernels, soft_contact_kernels);
SIMD_DECLARE(const SoftSearchKernels, soft_search_kernels);
SIMD_DECLARE(const SoftPieceKernels, soft_piece_kernels);
SIMD_DECLARE(const SoftWaterKernels, soft_water_kernels);
