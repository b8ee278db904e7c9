#include "commands/tools/history/subjects.h"

#include "commands/tools/terminal/replay_messages.h"
#include "core/base/encoding.h"
#include "core/dynamics/joints/joint.h"
#include "core/dynamics/soft/soft.h"
#include "core/dynamics/vehicle/vehicle.h"

typedef struct {
    char text[2 * NAME_SIZE];
} ShortText;

static ShortText make_printable(StringView text) {
    ShortText made = {""};
    size_t length = 0;
    for (size_t at = 0; at < (size_t)text.length && length + UTF8_LENGTH_LIMIT < sizeof made.text;) {
        uint32_t character = encoding_next(text.bytes, (size_t)text.length, &at);
        length += encoding_write_utf8(character ? character : '?', made.text + length);
    }
    replay_make_printable(made.text);
    return made;
}

int32_t subjects_keep_text(Subjects *subjects, StringView text) {
    if (text.length == 0)
        return 0;
    ShortText printable = make_printable(text);
    int32_t start = subjects->texts.bytes.count;
    put_bytes(&subjects->texts, printable.text, strlen(printable.text) + 1);
    subjects->has_failed |= subjects->texts.has_failed;
    return subjects->texts.has_failed ? 0 : start + 1;
}

const char *subjects_text(const Subjects *subjects, int32_t text) {
    return text ? (const char *)subjects->texts.bytes.items + text - 1 : "";
}

static WideKey name_key(const Subjects *subjects, const Subject *subject) {
    ShortText name = make_printable(string_view(subjects_text(subjects, subject->name)));
    for (char *at = name.text; *at; at++)
        *at = ascii_lower(*at);
    return (WideKey){bytes_hash(name.text, strlen(name.text)) + (uint64_t)subject->kind, (uint32_t)subject->world};
}

// The map holds one more than the count, since it cannot hold 0.
static void count_name(Subjects *subjects, const Subject *subject, int32_t change) {
    WideKey key = name_key(subjects, subject);
    int32_t stored = max_int(key_map_get_wide(&subjects->name_uses, key), 1);
    subjects->has_failed |= !key_map_set_wide(&subjects->name_uses, key, stored + change);
}

bool subjects_share_name(const Subjects *subjects, int32_t subject) {
    return key_map_get_wide(&subjects->name_uses, name_key(subjects, subject_at(subjects, subject))) > 2;
}

static void note_name(Subjects *subjects, Subject *subject, const char *name) {
    if (!name[0] || strcmp(make_printable(string_view(name)).text, subjects_text(subjects, subject->name)) == 0)
        return;
    if (subject->name)
        count_name(subjects, subject, -1);
    subject->name = subjects_keep_text(subjects, string_view(name));
    count_name(subjects, subject, 1);
}

int32_t subjects_find(const Subjects *subjects, int32_t world, HandleKind kind, uint32_t serial) {
    return key_map_get_wide(&subjects->places, wide_key((uint32_t)world, kind, serial));
}

static int32_t find_or_add(Subjects *subjects, int32_t world, const World *core, HandleKind kind, uint32_t serial) {
    int32_t known = subjects_find(subjects, world, kind, serial);
    if (known)
        return known;
    uint64_t family = (uint64_t)world << 32 | kind;
    Subject made = {.kind = kind,
                    .world = world,
                    .serial = serial,
                    .number = kind == KIND_WORLD ? world : key_map_get(&subjects->counts, family) + 1,
                    .pixels_per_metre = core->pixels_per_metre,
                    .last_frame = kind == KIND_WORLD ? 0 : INT32_MAX};
    if (key_map_set(&subjects->counts, family, made.number) && ARRAY_PUSH(&subjects->list, made) &&
        key_map_set_wide(&subjects->places, wide_key((uint32_t)world, kind, serial), subjects->list.count))
        return subjects->list.count;
    subjects->has_failed = true;
    return 0;
}

int32_t subjects_meet(Subjects *subjects, int32_t world, const World *core, HandleKind kind, int32_t id) {
    if (kind == KIND_WORLD)
        return find_or_add(subjects, world, core, kind, 0);
    Identity identity = contents_identity(core, kind, id);
    int32_t found = identity.handle ? find_or_add(subjects, world, core, kind, identity.serial) : 0;
    if (!found)
        return 0;
    // Meeting its bodies may move the list.
    Subject subject = *subject_at(subjects, found);
    int32_t name = 0;
    if (kind == KIND_BODY) {
        subject.bodies[0] = found;
        name = world_body(core, id)->name;
    } else if (kind == KIND_SHAPE) {
        const BodyShape *shape = world_shape(core, id);
        subject.type = (int32_t)shape->geometry.kind;
        subject.bodies[0] = subjects_meet(subjects, world, core, KIND_BODY, shape->body);
        name = shape->name;
    } else if (kind == KIND_JOINT) {
        const Joint *joint = world_joint(core, id);
        subject.type = (int32_t)joint->type;
        subject.force_limit = joint_read_detail(core, joint)->overload_force;
        subject.torque_limit = joint_read_detail(core, joint)->overload_torque;
        for (int32_t side = 0; side < 2; side++)
            subject.bodies[side] = subjects_meet(subjects, world, core, KIND_BODY, joint->body[side]);
        name = joint->name;
    } else if (kind == KIND_SOFT) {
        subject.type = (int32_t)world_soft(core, id)->kind;
        subject.cut_count = world_soft(core, id)->cut_count;
    } else if (kind == KIND_VEHICLE || kind == KIND_WHEEL) {
        const Vehicle *vehicle = world_vehicle(core, kind == KIND_WHEEL ? world_wheel(core, id)->vehicle : id);
        subject.bodies[0] = subjects_meet(subjects, world, core, KIND_BODY, vehicle->body);
    }
    if (found > subjects->settled_count)
        note_name(subjects, &subject, world_name(core, name));
    *subject_at(subjects, found) = subject;
    return found;
}

static void meet_youngest(Subjects *subjects, int32_t world, const World *core, HandleKind kind, uint32_t known) {
    const AgeList *order = kind == KIND_BODY ? &core->body_order : &core->joint_order;
    int32_t count = kind == KIND_BODY ? core->body_ids.count : core->joint_ids.count, first = count;
    while (first > 0 && contents_identity(core, kind, age_list_at(order, first - 1)).serial > known)
        first--;
    for (; first < count; first++) {
        int32_t id = age_list_at(order, first), shape = kind == KIND_BODY ? world_body(core, id)->first_shape : NO_ID;
        subjects_meet(subjects, world, core, kind, id);
        for (; shape != NO_ID; shape = world_shape(core, shape)->next)
            subjects_meet(subjects, world, core, KIND_SHAPE, shape);
    }
}

void subjects_meet_new(Subjects *subjects, int32_t world, const World *core, bool meets_all) {
    int32_t owner = subjects_meet(subjects, world, core, KIND_WORLD, 0);
    uint32_t known = owner && !meets_all ? subject_at(subjects, owner)->known_serial : 0;
    if (!owner || known == core->last_serial)
        return;
    meet_youngest(subjects, world, core, KIND_BODY, known);
    meet_youngest(subjects, world, core, KIND_JOINT, known);
    for (int32_t i = 0; i < core->soft_order.count; i++)
        if (world_soft(core, core->soft_order.items[i])->serial > known)
            subjects_meet(subjects, world, core, KIND_SOFT, core->soft_order.items[i]);
    subject_at(subjects, owner)->known_serial = core->last_serial;
}

int32_t subjects_last_frame(const Subjects *subjects, int32_t body) {
    int32_t world = subjects_find(subjects, subject_at(subjects, body)->world, KIND_WORLD, 0);
    return min_int(subject_at(subjects, body)->last_frame, world ? subject_at(subjects, world)->last_frame : 0);
}

void subjects_free(Subjects *subjects) {
    for (int32_t i = 0; i < subjects->list.count; i++)
        ARRAY_FREE(&subjects->list.items[i].entries);
    ARRAY_FREE(&subjects->list);
    key_map_free(&subjects->places);
    key_map_free(&subjects->counts);
    key_map_free(&subjects->name_uses);
    byte_writer_free(&subjects->texts);
}
