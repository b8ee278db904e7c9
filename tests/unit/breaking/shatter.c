#include "core/base/handle.h"
#include "core/scene/scene.h"
#include "tests/unit/support/physics.h"
#include "tumble/scene.h"

static int add_shape(int body, int kind) {
    int geometry = CreatePhysicsGeometry();
    static const float bracket[][2] = {{-1, -1}, {1, -1}, {1, -0.5f}, {-0.5f, -0.5f}, {-0.5f, 1}, {-1, 1}};
    for (int i = 0; i < (kind < 6 ? 12 : 6); i++)
        AddPhysicsVertex(geometry, bracket[i % 6][0], bracket[i % 6][1], i < 6 ? 0 : 0.5f, 0);
    for (int i = 0; kind < 6 && i < 6; i++) {
        AddPhysicsTriangle(geometry, i, (i + 1) % 6, (i + 1) % 6 + 6);
        AddPhysicsTriangle(geometry, i, (i + 1) % 6 + 6, i + 6);
        for (int end = 0; end < 12 && i > 0 && i < 5; end += 6)
            AddPhysicsTriangle(geometry, end, end + i + !end, end + i + !!end);
    }
    switch (kind) {
    case 0: return PhysicsBodyBox(body, 2, 1, 0.05f, 500);
    case 1: return PhysicsBodySphere(body, 1.5f, 500);
    case 2: return PhysicsBodyCapsule(body, 0.5f, 2, 500);
    case 3: return PhysicsBodyCylinder(body, 1, 2, 500);
    case 4: return PhysicsBodyCone(body, 1, 2, 500);
    case 5: return PhysicsBodyMesh(body, geometry, 500);
    case 6: return PhysicsBodyRect(body, 2, 1, 500);
    case 7: return PhysicsBodyCircle(body, 1.5f, 500);
    case 8: return PhysicsBodyCapsule2D(body, 0.5f, 2, 500);
    default: return PhysicsBodyPolygon(body, geometry, 500);
    }
}

TEST_EACH(pieces_keep_the_mass_and_momentum_and_do_not_burst_apart, 30) {
    static const int counts[] = {2, 12, 60};
    PhysicsErrorMode(0);
    int world = _i % 10 < 6 ? CreatePhysicsWorld(0, 0, 0) : CreatePhysicsWorld2D(1, 0, 0),
        body = body_at(world, PHYSICS_DYNAMIC, vec3(3, 1, 0));
    PhysicsShapeFriction(add_shape(body, _i % 10), 0.25f);
    PhysicsBodyRotation(body, 0, 0, 30);
    if (_i % 4 == 0)
        PhysicsBodyMass(body, 7);
    PhysicsBodyVelocity(body, 2, -1, 0);
    PhysicsBodyAngularVelocity(body, 0, 0, 3);
    float mass = GetPhysicsBodyMass(body), total = 0;
    int count = ShatterPhysicsBody(body, counts[_i / 10], 3.3f, 1.2f, 0);
    ASSERT_THAT(!PhysicsExists(body) && count >= counts[_i / 10] && count <= counts[_i / 10] + 4, "%d pieces", count);
    Vec3 momentum = VEC3_ZERO;
    for (int i = 1; i <= count; i++) {
        int piece = PhysicsPiece(world, i);
        total += GetPhysicsBodyMass(piece);
        momentum = vec3_add_scaled(momentum, velocity_of(piece), GetPhysicsBodyMass(piece));
        ASSERT(spin_of(piece).z == 3 && GetPhysicsShapeFriction(first_shape(piece)) == 0.25f);
        PhysicsBodyVelocity(piece, 0, 0, 0);
        PhysicsBodyAngularVelocity(piece, 0, 0, 0);
    }
    ASSERT_NEAR(total / mass, 1, 1e-4);
    ASSERT_VEC3_NEAR(vec3_scale(momentum, 1 / mass), vec3(2, -1, 0), 1e-3);
    run_for(world, 0.25f);
    for (int i = 1; i <= count; i++)
        ASSERT_NEAR(PhysicsBodySpeed(PhysicsPiece(world, i)), 0, 0.01);
}

TEST(pieces_are_smaller_near_the_blow_and_joints_go_to_the_piece_at_their_anchor) {
    int world = world_without_ground(), pane = box_at(world, PHYSICS_DYNAMIC, VEC3_ZERO, vec3(4, 4, 0.1f));
    int hinge = CreatePhysicsBallJoint(0, pane, 1.9f, 1.9f, 0, 1, 0, 0),
        rope = CreatePhysicsRope(world, -1.9f, 1.9f, 0, -1.9f, 3, 0, 0, 0.05f, 1);
    PinPhysicsSoft(rope, 1, pane);
    PinPhysicsSoft(rope, CountPhysicsParticles(rope), 0);
    float masses[2] = {0}, counts[2] = {0};
    for (int i = ShatterPhysicsBody(pane, 60, -1, -1, 0); i >= 1; i--) {
        bool is_near = vec3_distance(position_of(PhysicsPiece(world, i)), vec3(-1, -1, 0)) < 1;
        masses[is_near] += GetPhysicsBodyMass(PhysicsPiece(world, i));
        counts[is_near]++;
    }
    ASSERT(masses[1] / counts[1] < 0.4f * masses[0] / counts[0]);
    ASSERT(PhysicsSphereOverlap(world, 1.9f, 1.9f, 0, 0.001f, -1, 0, 0) == 1 &&
           PhysicsOverlapBody(world, 1) == PhysicsJointBodyB(hinge));
    run_for(world, 4);
    int hanging = 0;
    for (int i = 1; i <= CountPhysicsPieces(world); i++)
        hanging += PhysicsBodyY(PhysicsPiece(world, i)) > -3;
    ck_assert_int_eq(hanging, 2);
}

TEST_EACH(a_fragile_pane_breaks_only_when_hit_fast_enough_and_lets_the_ball_on, 2) {
    int world = world_without_ground(), pane = box_at(world, PHYSICS_STATIC, VEC3_ZERO, vec3(0.02f, 2, 2)),
        ball = ball_at(world, vec3(-1, 0, 0), 0.5f);
    PhysicsWorldGravity(world, 0, 0, 0);
    PhysicsBodyFragile(pane, 5, 20);
    PhysicsBodyVelocity(ball, _i ? 5.5f : 4.5f, 0, 0);
    int events = 0;
    for (int i = 0; i < 60; i++) {
        StepPhysics(world, STEP, 4);
        events += count_events(world, PHYSICS_SHATTER);
        if (count_events(world, PHYSICS_SHATTER))
            ASSERT(PhysicsEventBodyA(world, CountPhysicsEvents(world)) == pane &&
                   PhysicsEventBodyB(world, CountPhysicsEvents(world)) == ball);
    }
    ASSERT(events == _i && PhysicsExists(pane) == !_i && CountPhysicsPieces(world) == 20 * _i &&
           (PhysicsBodyX(ball) > 1) == _i);
}

static float volume_of_mesh(int entity) {
    float volume = 0;
    for (int s = 1; s <= CountSurfaces(entity); s++) {
        int surface = GetSurface(entity, s);
        for (int i = 0; i < CountTriangles(surface); i++) {
            Vec3 corners[3];
            for (int k = 0; k < 3; k++) {
                int vertex = TriangleVertex(surface, i, k);
                corners[k] = vec3(VertexX(surface, vertex), VertexY(surface, vertex), VertexZ(surface, vertex));
            }
            volume += vec3_dot(corners[0], vec3_cross(corners[1], corners[2])) / 6;
        }
    }
    return volume;
}

TEST_EACH(the_pieces_entities_are_closed_and_add_up_to_the_whole, 3) {
    int world = world_without_ground(), entity = _i == 0   ? CreateCube(0)
                                                 : _i == 1 ? CreateSphere(8, 0)
                                                           : CreateCylinder(12, true, 0);
    ScaleEntity(entity, 1, 2, 0.5f, false);
    RotateEntity(entity, 20, 30, 0, false);
    int body = CreatePhysicsBody(world, entity, PHYSICS_DYNAMIC);
    PhysicsBodyHull(body, 0, 1);
    int snapshot = CreatePhysicsSnapshot(world), count = ShatterPhysicsBody(body, 15, 0, 1, 0);
    float total = 0;
    for (int i = 1; i <= count; i++) {
        float volume = volume_of_mesh(PhysicsBodyEntity(PhysicsPiece(world, i)));
        ASSERT_NEAR(volume / GetPhysicsBodyMass(PhysicsPiece(world, i)), 1, 0.02);
        total += volume;
    }
    ASSERT_NEAR(total / volume_of_mesh(entity), 1, 1e-3);
    EntityPickMode(entity, 2, true);
    ASSERT(!LinePick(0, 0, -5, 0, 0, 10, 0));
    RestorePhysicsSnapshot(world, snapshot);
    ASSERT(LinePick(0, 0, -5, 0, 0, 10, 0) == entity && PhysicsBodyEntity(body) == entity);
}

TEST(a_child_keeps_its_own_colour_in_the_pieces) {
    int world = world_without_ground(), parent = CreateCube(0), child = CreateCube(parent);
    EntityColor(parent, 255, 0, 0);
    EntityColor(child, 0, 0, 255);
    int body = CreatePhysicsBody(world, parent, PHYSICS_DYNAMIC);
    PhysicsBodyBox(body, 2, 2, 2, 1);
    ShatterPhysicsBody(body, 3, 0, 0, 0);
    const Entity *piece = handle_find(PhysicsBodyEntity(PhysicsPiece(world, 1))).object;
    for (int i = 0; i < 2; i++)
        ASSERT_VEC3_NEAR(brush_combine(&piece->mesh->surfaces.items[i]->brush, &piece->brush).color,
                         i ? vec3(0, 0, 1) : vec3(1, 0, 0), 1e-6);
}

TEST(what_has_no_inside_is_refused) {
    int world = world_without_ground(), body = body_at(world, PHYSICS_STATIC, VEC3_ZERO);
    ASSERT_REFUSED(ShatterPhysicsBody(body, 5, 0, 0, 0), "no solid shape");
    PhysicsBodyPlane(body);
    ASSERT_REFUSED(ShatterPhysicsBody(body, 5, 0, 0, 0), "no inside to break");
    ASSERT_REFUSED(PhysicsBodyFragile(body, 5, 5), "no inside to break");
    ASSERT(PhysicsExists(body));
}

TEST(what_is_read_of_a_body_that_is_not_fragile_can_be_set_again) {
    int body = cube_at(world_without_ground(), VEC3_ZERO);
    ASSERT(GetPhysicsBodyFragile(body, 1) == 0 && GetPhysicsBodyFragile(body, 2) == 12);
    PhysicsBodyFragile(body, 0, 30);
    ASSERT(GetPhysicsBodyFragile(body, 2) == 30);
}
