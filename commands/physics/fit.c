// Sizing and placing a shape to match how an entity looks.
#include "generated/physics/fit.h"

#include "commands/physics/entity_geometry.h"
#include "commands/physics/shapes.h"
#include "tumble/physics.h"

// A round shape's axis, and how the vertices lie about it.
typedef struct {
    int32_t axis;
    float diameter, height;
    float volume; // of the cylinder that holds every vertex, but for a factor of pi
    float bulge;  // positive if the vertices far from the axis lie towards its positive end
} Upright;

static Upright upright_along(const Geometry *geometry, Vec3 center, Vec3 size, int32_t axis) {
    Upright upright = {.axis = axis, .height = vec3_component(size, axis)};
    upright.diameter = max_float(vec3_component(size, (axis + 1) % 3), vec3_component(size, (axis + 2) % 3));
    for (int32_t i = 0; i < geometry->vertices.count; i++) {
        Vec3 offset = vec3_sub(geometry->vertices.items[i], center);
        float along = vec3_component(offset, axis), radius_squared = vec3_length_squared(offset) - along * along;
        upright.volume = max_float(upright.volume, radius_squared * upright.height);
        upright.bulge += along * radius_squared;
    }
    return upright;
}

// Y, unless another axis fits clearly better: a wheel's mesh is usually turned on its side.
static Upright best_upright(const Geometry *geometry, Vec3 center, Vec3 size, int32_t shape_type) {
    Upright best = upright_along(geometry, center, size, 1);
    for (int32_t axis = 0; axis < 3; axis += 2) {
        Upright other = upright_along(geometry, center, size, axis);
        if (shape_type == PHYSICS_CAPSULE ? other.height > 1.01f * best.height : other.volume < 0.99f * best.volume)
            best = other;
    }
    return best;
}

static int32_t add_upright(int32_t body, Upright upright, int32_t shape_type, float density, Vec3 *angles) {
    // Pitch, yaw and roll that take +Y to each axis, and to its opposite.
    static const Vec3 turns[3][2] = {{{0, 0, -90}, {0, 0, 90}}, {{0, 0, 0}, {0, 0, 180}}, {{90, 0, 0}, {-90, 0, 0}}};
    *angles = turns[upright.axis][shape_type == PHYSICS_CONE && upright.bulge > 0];
    if (shape_type == PHYSICS_CAPSULE)
        return PhysicsBodyCapsule(body, upright.diameter, max_float(upright.height, upright.diameter), density);
    return (shape_type == PHYSICS_CONE ? PhysicsBodyCone : PhysicsBodyCylinder)(body, upright.diameter, upright.height,
                                                                                density);
}

static int32_t fit_sized_shape(int32_t body, const Geometry *geometry, int32_t shape_type, float density) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int32_t i = 0; i < geometry->vertices.count; i++)
        bounds = bounds_include(bounds, geometry->vertices.items[i]);
    Vec3 center = bounds_center(bounds), angles = VEC3_ZERO;
    if (!(vec3_length(center) <= LARGEST_SIZE))
        return command_fail(
            "body's entity has its vertices more than %.0f metres from its origin; move them nearer with "
            "PositionMesh",
            (double)LARGEST_SIZE);
    Vec3 size = vec3_max(bounds_size(bounds), vec3(SMALLEST_SIZE, SMALLEST_SIZE, SMALLEST_SIZE));
    int32_t shape;
    if (shape_type == PHYSICS_BOX)
        shape = PhysicsBodyBox(body, size.x, size.y, size.z, density);
    else if (shape_type == PHYSICS_SPHERE)
        shape = PhysicsBodySphere(body, vec3_greatest(size), density);
    else
        shape = add_upright(body, best_upright(geometry, center, size, shape_type), shape_type, density, &angles);
    if (shape && !(vec3_equal(center, VEC3_ZERO) && vec3_equal(angles, VEC3_ZERO)))
        PhysicsShapeOffset(shape, center.x, center.y, center.z, angles.x, angles.y, angles.z);
    return shape;
}

/*: topic Shapes from meshes */

/*: PhysicsBodyFit(body:body, shape_type=PHYSICS_BOX, density#=20) -> shape
    Adds a shape sized and placed to match the body's entity as it looks now, scale included. Capsules, cylinders and
    cones lie along whichever of its axes fits best.
    body: A body that was made with an entity.
    shape_type: [1..9] From PHYSICS_BOX to PHYSICS_PLANE.
    density: [0..1e9] {density} Gives the body its mass.
    @changes
    @3d PhysicsBodyFitImage
    @fails body has no entity, or one without vertices
    @fails the command for that type of shape would refuse it
 */
int32_t do_PhysicsBodyFit(Ref body, int32_t shape_type, float density) {
    int32_t handle = body_of(body)->handle;
    switch (shape_type) {
    case PHYSICS_HULL: return PhysicsBodyHull(handle, 0, density);
    case PHYSICS_MESH: return PhysicsBodyMesh(handle, 0, density);
    case PHYSICS_TERRAIN: return PhysicsBodyTerrain(handle, 0);
    case PHYSICS_PLANE: return PhysicsBodyPlane(handle);
    default: break;
    }
    Geometry *geometry = geometry_of_entity(body, NULL, "body", false);
    if (!geometry)
        return 0;
    int32_t shape = fit_sized_shape(handle, geometry, shape_type, density);
    geometry_free(geometry);
    return shape;
}
