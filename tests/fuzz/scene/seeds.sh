#!/bin/sh
# seeds.sh TUMBLE FOLDER: the slingshot game's levels, and a 3D scene.
set -e
cp examples/slingshot/level*.bb "$2"
printf '%s\n' 'w = CreatePhysicsWorld(0, -5, 0)' 'Global a = CreatePhysicsBody(w, 0, PHYSICS_STATIC) ; floor' 'PhysicsBodyPlane a' \
    'b = CreatePhysicsCharacter(w, 0, 1, 2)' 'PhysicsBodyName b, "x" + Chr$(34)' 'g = CreatePhysicsGeometry()' \
    'AddPhysicsVertex g, 0, 0, 0, 1' 'PhysicsBodyHull b, g' 'j = CreatePhysicsHingeJoint(0, b, 1, 2, 3)' \
    'PhysicsJointFrame j, 0, 1, 2, 3' 'PhysicsLayerName w, 1, "walls"' > "$2/solid.bb"
