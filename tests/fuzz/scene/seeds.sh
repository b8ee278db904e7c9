#!/bin/sh
# seeds.sh TUMBLE FOLDER: the slingshot game's levels, the worlds of the other targets, and what those lack.
set -e
"$(dirname "$1")/fuzz-seeds" scene "$2"
for level in examples/slingshot/level*.bb; do
    sed 's/"[a-z]*\.png"/"t.bmp"/' "$level" > "$2/${level##*/}"
done
printf '%s\n' 'w = CreatePhysicsWorld(0, -5, 0)' 'Global a = CreatePhysicsBody(w, 0, PHYSICS_STATIC) ; floor' 'PhysicsBodyPlane a' \
    'b = CreatePhysicsCharacter(w, 0, 1, 2)' 'PhysicsBodyName b, "x" + Chr$(34)' 'g = CreatePhysicsGeometry()' \
    'AddPhysicsVertex g, 0, 0, 0, 1' 'PhysicsBodyHull b, g' 'j = CreatePhysicsHingeJoint(0, b, 1, 2, 3)' \
    'PhysicsJointFrame j, 0, 1, 2, 3' 'PhysicsLayerName w, 1, "walls"' > "$2/solid.bb"
for world in World World2D; do
    printf '%s\n' "w = CreatePhysics$world()" 'b = CreatePhysicsBody(w, 0)' 'r = CreatePhysicsRope(w, 0, 0, 0, 9, 1, 0, 12, 0.5)' \
        'PinPhysicsSoft r, 2, b' 'PhysicsSoftTear r, 0.5' 'PhysicsWorldWind w, 1, 0' 'g = CreatePhysicsGeometry()' \
        'AddPhysicsVertex g, 0, 0, 0' 'AddPhysicsVertex g, 9, 0, 0' 'AddPhysicsVertex g, 0, 9, 0' 'AddPhysicsTriangle g, 0, 1, 2' \
        's = CreatePhysicsSoftBody(w, g)' 'PhysicsSoftPressure s, 2' 'FreePhysicsGeometry g' > "$2/softs-$world.bb"
done
echo 'c = CreatePhysicsSheet(w, 0, 1, 0, 2, 2, 3, 4)' >> "$2/softs-World.bb"
