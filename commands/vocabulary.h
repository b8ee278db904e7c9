// The terms of a declaration that the generator and the running library both need.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { COMMAND_PARAMETER_LIMIT = 20 };

// No physics number is larger, so that their squares and products stay finite.
#define PHYSICS_NUMBER_LIMIT 1e9

typedef enum { WORLDS_ANY, WORLDS_3D_ONLY, WORLDS_2D_ONLY } CommandWorlds;

typedef enum { LIBRARY_PHYSICS, LIBRARY_SCENE, LIBRARY_GRAPHICS, LIBRARY_RUNTIME } CommandLibrary;

typedef struct {
    const char *name;  // "length"
    const char *in_3d; // "metres"
    const char *in_2d; // "pixels"
    bool is_pixels_in_2d;
} UnitInfo;

extern const UnitInfo units[];
extern const int32_t unit_count;
