// The schemas of ropes, cloth and soft bodies.
#include "core/dynamics/soft/soft.h"
#include "core/replay/schema_fields.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are member names

#define SOFT_PLACE UP_TO(4 * SOFT_GREATEST_COORDINATE)
#define RANGE(column, member, least, most)                                                                             \
    STATE(column ".first", member.first, WITHIN(0, INT32_MAX)),                                                        \
        STATE(column ".count", member.count, WITHIN(least, most))

#define ROW Soft
static const Field soft_fields[] = {
    STATE("alive", alive, FLAG),
    STATE("awake", awake, FLAG),
    STATE("self_collide", self_collide, FLAG),
    STATE("kind", kind, WITHIN(SOFT_ROPE, SOFT_BODY)),
    RANGE("particles", particles, 2, SOFT_PARTICLE_LIMIT),
    RANGE("links", links, 1, 3 * SOFT_FACE_LIMIT),
    RANGE("faces", faces, 0, SOFT_FACE_LIMIT),
    STATE("radius", radius, WITHIN(1e-7, 51)),
    STATE("stretch", stretch, WITHIN(0, 1)),
    STATE("bend", bend, WITHIN(0, 1)),
    STATE("pressure", pressure, WITHIN(0, 10)),
    STATE("tear", tear, WITHIN(0, 100)),
    STATE("friction", friction, WITHIN(0, 1000)),
    FILTER,
    STATE("rotation", rotation, UNIT),
    STATE("sleep_time", sleep_time, AMOUNT),
    STATE("gust_phase", gust_phase, WITHIN(0, 1)),
    LABEL("color", color, ANY_INT),
    LABEL("entity_color", entity_color, ANY_INT),
    LABEL("serial", serial, ANY_INT),
    OMITTED(handle),
    OMITTED(bounds),
    OMITTED(top_speed),
    OMITTED(cut_count),
    OMITTED(has_body_pins),
    OMITTED(layout_key),
    OMITTED(pin_key),
};
const Schema soft_schema = SCHEMA("softs", soft_fields);
#undef ROW

#define ROW Particle
static const Field particle_fields[] = {
    STATE("position", position, SOFT_PLACE),
    STATE("velocity", velocity, WITHIN(-1000, 1000)),
    STATE("rest", rest, WITHIN(-3 * (double)SOFT_GREATEST_SIZE, 3 * (double)SOFT_GREATEST_SIZE)),
    LABEL("previous", previous, SOFT_PLACE),
    STATE("settled", settled, SOFT_PLACE),
    STATE("mass", mass, WITHIN(1e-12, 1.01e9)),
    STATE("borrowed", borrowed, WITHIN(0, 1.01e15)),
    STATE("pinned", pinned, FLAG),
    STATE("pin_body", pin_body, ID_OF(BODIES)),
    STATE("ignored_body", ignored_body, ID_OF(BODIES)),
    STATE("anchor", anchor, UP_TO(GREATEST_SPAN)),
};
const Schema particle_schema = SCHEMA("particles", particle_fields);
#undef ROW

#define ROW SoftLink
static const Field link_fields[] = {
    STATE("ends", ends, WITHIN(0, SOFT_PARTICLE_LIMIT - 1)),
    STATE("length", length, WITHIN(0.99 * (double)SOFT_LEAST_LINK, 5 * (double)SOFT_GREATEST_SIZE)),
    STATE("cut", cut, FLAG),
};
const Schema soft_link_schema = SCHEMA("soft_links", link_fields);
#undef ROW

#define ROW SoftFace
static const Field face_fields[] = {
    STATE("corners", corners, WITHIN(0, SOFT_PARTICLE_LIMIT - 1)),
    STATE("links", links, WITHIN(0, 3 * SOFT_FACE_LIMIT - 1)),
    STATE("cut", cut, FLAG),
};
const Schema soft_face_schema = SCHEMA("soft_faces", face_fields);
#undef ROW

// NOLINTEND(bugprone-macro-parentheses)
