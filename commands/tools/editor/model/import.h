// Turns what is in a world into a scene's lines.
#pragma once

#include "commands/tools/editor/model/model.h"

// Fills an empty model, and commits. Contacts, sleep and entities are not carried over, nor are softs other than
// ropes that lie as a new one would.
bool import_world(Model *model, const PhysicsWorld *source);
