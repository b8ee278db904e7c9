// A thousand bodies that are made in one place, on the ground, part and stay finite.
#include "tests/unit/support/physics.h"

TEST_EACH(a_thousand_bodies_in_one_place_part, 2) {
    PhysicsErrorMode(0);
    int world = _i ? CreatePhysicsWorld2D(1, 0, -10) : CreatePhysicsWorld(0, -10, 0);
    int ground = body_at(world, PHYSICS_STATIC, vec3(0, -5.5f, 0));
    ASSERT(_i ? PhysicsBodyRect(ground, 10000, 10, 1) : PhysicsBodyBox(ground, 10000, 10, 10000, 1));
    for (int i = 0; i < 1000; i++) {
        int body = CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC);
        if (i % 2)
            ASSERT(_i ? PhysicsBodyRect(body, 1, 1, 10) : PhysicsBodyBox(body, 1, 1, 1, 20));
        else
            ASSERT(_i ? PhysicsBodyCircle(body, 1, 10) : PhysicsBodySphere(body, 1, 20));
    }
    run_for(world, 2);
    int contacts = 0;
    for (int i = 2; i <= 1001; i++) {
        int body = GetPhysicsBody(world, i);
        ASSERT(vec3_is_finite(position_of(body)) && vec3_is_finite(velocity_of(body)) && vec3_is_finite(spin_of(body)));
        contacts += CountPhysicsContacts(body);
    }
    ASSERT_THAT(contacts < 1000 * 100, "%d contacts are left of a million", contacts);
}
