// What the scenes need of a physics engine. An adapter implements this, and is linked with the scenes into a program of
// its own, so engines share no memory. Units are metres, kilograms and seconds, and sizes are full extents.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ENGINE_GRAVITY 9.81f
#define ENGINE_STEP (1.0f / 60)
#define ENGINE_DENSITY 1000.0f
#define ENGINE_FRICTION 0.6f

// An adapter that cannot make what a scene asks for exits with this, and is left out of that scene.
enum { ENGINE_LACKS_SCENE = 3 };

typedef struct {
    float x, y, z;
} Triple;

typedef struct {
    int threads;
    int body_limit; // for engines that must be told beforehand
    bool weightless, sleeps;
} EngineOptions;

typedef enum { FORM_BOX, FORM_SPHERE, FORM_CAPSULE, FORM_CYLINDER, FORM_HULLS } Form;

// Convex hulls that make one body together. Each has the same number of points, in the body's space.
typedef struct {
    const Triple *points;
    int hull_count, points_per_hull;
} HullsRecipe;

// Zero gives the usual: a dynamic body of the usual density and friction, at rest, without bounce or damping.
typedef struct {
    Form form;
    Triple size; // a round form's diameter is x; a capsule or cylinder stands along Y, and its whole height is y
    Triple position, velocity;
    Triple spin; // in radians a second, about the centre of mass
    float roll;  // how far it is turned about Z, in radians
    HullsRecipe hulls;
    float density;
    float mass;        // for a body of one shape; it overrides the density
    float restitution; // a pair uses the larger
    bool is_static, is_kinematic, is_slippery, is_bullet;
    bool is_ghost; // collides with nothing
} BodyRecipe;

typedef struct {
    const Triple *vertices;
    const int *indices; // three a triangle, with cross(b - a, c - a) pointing up
    int vertex_count, triangle_count;
    bool is_slippery;
} MeshRecipe;

// How far a limb may swing from its axis, and twist about it either way, in radians.
typedef struct {
    Triple axis; // of unit length, in the world
    float cone, twist;
} LimbLimits;

// A box on four driven wheels, of which the front two steer, with a gearbox and anti-roll bars. It faces +Z.
typedef struct {
    Triple position, size;
    float mass;
    Triple hub; // the front right one's, at rest; the others mirror it
    float wheel_diameter, wheel_width;
    bool has_ray_wheels; // where the engine has such; else they are cylinders
} CarRecipe;

// There is one world at a time.
void engine_open(EngineOptions options);
void engine_close(void);

// Bodies are numbered from 0 in the order that they are added. Meshes are static, and have no number.
int engine_add_body(const BodyRecipe *recipe);
void engine_add_mesh(const MeshRecipe *recipe);
void engine_add_ball_joint(int body_a, int body_b, Triple pivot);
// A ball joint with limits, whose bodies do not collide with each other. A body has one parent at most.
void engine_add_limb_joint(int parent, int limb, Triple pivot, LimbLimits limits);
// Cars are numbered from 0 too, and each is also a body. Throttle and steering are from -1 to 1, and positive is left.
void engine_add_car(const CarRecipe *recipe);
void engine_drive_car(int car, float throttle, float steer);

void engine_step(void);

// Where a point of a body, given in the body's own space, is now.
Triple engine_point(int body, Triple local);
Triple engine_velocity(int body);
// The distance to the nearest hit, or -1.
float engine_cast_ray(Triple origin, Triple displacement);

static inline float recipe_density(const BodyRecipe *recipe) {
    return recipe->density > 0 ? recipe->density : ENGINE_DENSITY;
}

#ifdef __cplusplus
}
#endif
