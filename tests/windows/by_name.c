// by_name DLL DECLS: finds every command of the .decls file in the DLL by its plain name, as Blitz3D does, and then drives
// the example car through stdcall pointers.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

// Also shows that the header can sit beside windows.h.
#include "tumble/physics.h"

static HMODULE library;

static void (*find(const char *name))(void) {
    FARPROC function = GetProcAddress(library, name);
    if (!function) {
        printf("%s is not exported\n", name);
        exit(EXIT_FAILURE);
    }
    return (void (*)(void))function;
}

#define BY_NAME(command) ((__typeof__(&(command)))find(#command))
#define CreatePhysicsWorld BY_NAME(CreatePhysicsWorld)
#define CreatePhysicsBody BY_NAME(CreatePhysicsBody)
#define CreatePhysicsWheelJoint BY_NAME(CreatePhysicsWheelJoint)
#define FreePhysicsWorld BY_NAME(FreePhysicsWorld)
#define PhysicsBodyBox BY_NAME(PhysicsBodyBox)
#define PhysicsBodyPlane BY_NAME(PhysicsBodyPlane)
#define PhysicsBodyPosition BY_NAME(PhysicsBodyPosition)
#define PhysicsBodySphere BY_NAME(PhysicsBodySphere)
#define PhysicsBodyZ BY_NAME(PhysicsBodyZ)
#define PhysicsWheelJointSpinMotor BY_NAME(PhysicsWheelJointSpinMotor)
#define PhysicsWheelJointSuspension BY_NAME(PhysicsWheelJointSuspension)
#define PhysicsWorldHash BY_NAME(PhysicsWorldHash)
#define StepPhysics BY_NAME(StepPhysics)

// The example itself, with each call going through the DLL's table of names.
int drive_car(void);
#define main drive_car
#include "examples/dialects/car.c" // NOLINT(bugprone-suspicious-include)
#undef main

int main(int argc, char **argv) {
    library = argc == 3 ? LoadLibraryA(argv[1]) : NULL;
    FILE *declarations = library ? fopen(argv[2], "r") : NULL;
    if (!declarations)
        return EXIT_FAILURE;
    for (char line[1024]; fgets(line, sizeof line, declarations);) {
        line[strcspn(line, "%#$(")] = '\0';
        if (*line != ';' && *line != '.')
            find(line);
    }
    fclose(declarations);
    drive_car();
    return FreeLibrary(library) ? EXIT_SUCCESS : EXIT_FAILURE;
}
