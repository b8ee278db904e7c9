// Loads a saved world, and then reads, steps, changes and saves it.
#include <stdlib.h>

#include "tests/fuzz/files/exercise.h"
#include "tumble/physics.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    PhysicsErrorMode(2);
    int world = LoadPhysicsWorld(input_as_file(bytes, size));
    if (!world)
        return 0;
    inspect_world(world);
    if (UpdatePhysics(world, 0) > 1)
        abort();
    exercise_world(world, script_seed_of(bytes, size));
    FreePhysicsWorld(world);
    return 0;
}
