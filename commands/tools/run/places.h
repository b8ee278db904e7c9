// Tells the recorder which line of the program each command comes from.
#pragma once

#include "core/basic/basic.h"
#include "core/replay/bytes.h"

typedef struct {
    ByteWriter names;
} ProgramPlaces;

// Before the program's folder is entered. False without memory. Whatever it returns, places_end follows.
bool places_begin(ProgramPlaces *places, const BasicProgram *program);
void places_end(ProgramPlaces *places);
