// The kinds of physics handle, and the commands about handles and errors that need no world.
#include "generated/physics/handles.h"

#include "commands/table.h"
#include "core/base/scalar.h"

/*: kind world Ref
    @noun a physics world
    @from CreatePhysicsWorld
    @in_world
 */
/*: kind body Ref
    @noun a physics body
    @from CreatePhysicsBody
    @in_world
 */
/*: kind shape Ref
    @noun a physics shape
    @from PhysicsBodyBox or another shape command
    @in_world
 */
/*: kind joint Ref
    @noun a physics joint
    @from CreatePhysicsHingeJoint or another joint command
    @in_world
 */
/*: kind geometry struct Geometry *
    @noun a physics geometry
    @from CreatePhysicsGeometry
 */

/*: topic Errors and conversions */

/*: PhysicsExists(handle) -> int
    Returns 1 if a handle of any kind names something that has not been freed, else 0. It never raises an error.
    handle: Any number.
 */
int32_t do_PhysicsExists(int32_t handle) {
    return handle_find(handle).kind != KIND_NONE;
}

/*: PhysicsErrorMode(mode)
    Chooses what a refused command does, for all threads. `tumble run` starts in mode 0, and the library in mode 1.
    mode: [0..2] 0 stops the program, 1 prints the message to stderr and goes on, 2 goes on silently.
    @see PhysicsError
 */
void do_PhysicsErrorMode(int32_t mode) {
    command_set_error_mode((ErrorMode)mode);
}

/*: GetPhysicsErrorMode() -> int
    Returns the mode that PhysicsErrorMode set.
 */
int32_t do_GetPhysicsErrorMode(void) {
    return (int32_t)command_error_mode();
}

/*: PhysicsError() -> string
    Returns the calling thread's last message and clears it; "" if there has been none since.
    @see PhysicsErrorMode
 */
StringView do_PhysicsError(void) {
    StringView message = command_copy_string(command_last_error());
    command_clear_error();
    return message;
}

/*: PhysicsRadians(degrees#) -> float {radians}
    Converts degrees to the radians that joints and angular speeds use.
    degrees: {degrees} An angle.
    @see PhysicsDegrees
 */
float do_PhysicsRadians(float degrees) {
    return radians_from_degrees(degrees);
}

/*: PhysicsDegrees(radians#) -> float {degrees}
    Converts radians to the degrees that entities and Sin use.
    radians: {radians} An angle.
    @see PhysicsRadians
 */
float do_PhysicsDegrees(float radians) {
    return degrees_from_radians(radians);
}
