// Groups of fields that several schemas have.
#pragma once

#include "core/dynamics/limits.h"
#include "core/replay/schema.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are member names

#define POSE(role, column, member, limit)                                                                              \
    role(column ".position", member.position, UP_TO(limit)), role(column ".rotation", member.rotation, UNIT)

#define FILTER                                                                                                         \
    STATE("category", filter.category, ANY_INT), STATE("mask", filter.mask, ANY_INT),                                  \
        STATE("group", filter.group, ANY_INT)
// Names have a section of their own, and handles belong to one run of one program.
#define IDENTITY LABEL("serial", serial, ANY_INT), OMITTED(handle), OMITTED(name)

// NOLINTEND(bugprone-macro-parentheses)
