#include "commands/tools/replay/dump_variables.h"

#include "commands/tools/history/wording.h"
#include "core/base/encoding.h"
#include "core/basic/compiler/token.h"
#include "core/dynamics/vehicle/vehicle.h"

enum { LONGEST_STEM = 60 };

// False if it was taken already.
static bool take_name(Dump *dump, const char *name) {
    Phrase lower = {""};
    size_t length = 0;
    for (; *name; name++)
        if (*name != ' ')
            lower.text[length++] = ascii_lower(*name);
    uint64_t key = bytes_hash(lower.text, length);
    bool is_free = !key_map_has(&dump->taken_names, key);
    dump->out.has_failed |= !key_map_set(&dump->taken_names, key, 1);
    return is_free;
}

void dump_reserve_words(Dump *dump) {
    for (TokenKind kind = TOKEN_FIRST_KEYWORD; kind < TOKEN_KIND_COUNT; kind++)
        take_name(dump, token_spelling(kind));
    for (int32_t i = 0; i < all_command_count; i++)
        take_name(dump, all_commands[i]->name);
    for (int32_t i = 0; i < all_constant_count; i++)
        take_name(dump, all_constants[i].name);
    take_name(dump, "i");
    take_name(dump, "Packed");
}

// The dump's other variables are one of these words and a number.
static bool looks_like_ours(const char *name) {
    static const char *const stems[] = {"world", "geometry", "snapshot"};
    Phrase word = {""};
    phrase_add(&word, "%.*s", (int)strcspn(name, "0123456789"), name);
    for (int32_t i = 0; i < COUNT_OF(stems); i++)
        if (ascii_compare_ignoring_case(word.text, stems[i]) == 0)
            return true;
    return false;
}

// Its letters and digits, with an underscore for each run of anything else.
static Phrase stem_of(const char *name, const char *noun) {
    Phrase stem = {""}, prefixed = {""};
    int32_t length = 0;
    for (bool has_gap = false; *name && length < LONGEST_STEM; name++) {
        bool is_kept = is_letter(*name) || is_digit(*name);
        if (is_kept && has_gap && length > 0)
            stem.text[length++] = '_';
        if (is_kept)
            stem.text[length++] = *name;
        has_gap = !is_kept;
    }
    if (length == 0 || (is_letter(stem.text[0]) && !looks_like_ours(stem.text)))
        return stem;
    phrase_add(&prefixed, "%s_%s", noun, stem.text);
    return prefixed;
}

// Its number is the one that the viewer shows.
static Phrase choose_name(Dump *dump, DumpedObject object, uint32_t serial) {
    const Subjects *subjects = &dump->history.subjects;
    int32_t found = subjects_find(subjects, object.world, object.kind, serial);
    const Subject *subject = found ? subject_at(subjects, found) : NULL;
    const char *noun = kinds[object.kind].name;
    Phrase name = stem_of(subject ? subjects_text(subjects, subject->name) : "", noun);
    if (name.text[0] && !subjects_share_name(subjects, found) && take_name(dump, name.text))
        return name;
    phrase_add(&name, "%s%u", name.text[0] ? "_" : noun, subject ? (unsigned)subject->number : (unsigned)serial);
    if (object.world > 1)
        phrase_add(&name, "_%d", object.world);
    while (!take_name(dump, name.text) && !dump->out.has_failed)
        phrase_add(&name, "_%d", dump->taken_names.count);
    return name;
}

static WideKey key_of(DumpedObject object) {
    return wide_key((uint32_t)object.world, object.kind, contents_identity(object.core, object.kind, object.id).serial);
}

const char *dump_variable(Dump *dump, DumpedObject object) {
    WideKey key = key_of(object);
    int32_t place = key_map_get_wide(&dump->names, key);
    if (!place) {
        Phrase name = choose_name(dump, object, key.high);
        place = dump->name_texts.bytes.count + 1;
        put_bytes(&dump->name_texts, name.text, strlen(name.text) + 1);
        dump->out.has_failed |= dump->name_texts.has_failed || !key_map_set_wide(&dump->names, key, place);
    }
    return dump->name_texts.has_failed ? "" : (const char *)dump->name_texts.bytes.items + place - 1;
}

static int32_t generation_of(const Dump *dump, int32_t world) {
    return key_map_get(&dump->generations, (uint64_t)world) + 1;
}

void dump_forget_variables(Dump *dump, int32_t world) {
    dump->out.has_failed |= !key_map_set(&dump->generations, (uint64_t)world, generation_of(dump, world));
}

void dump_assign(Dump *dump, DumpedObject object) {
    basic_write(&dump->out, "%s = ", dump_variable(dump, object));
    dump->out.has_failed |= !key_map_set_wide(&dump->assigned, key_of(object), generation_of(dump, object.world));
}

// From 1.
static int32_t place_on_body(const World *world, int32_t shape) {
    int32_t place = 1;
    for (int32_t id = world_body(world, world_shape(world, shape)->body)->first_shape; id != shape; place++)
        id = world_shape(world, id)->next;
    return place;
}

static int32_t place_on_vehicle(const World *world, int32_t wheel) {
    int32_t place = 1;
    for (int32_t id = world_vehicle(world, world_wheel(world, wheel)->vehicle)->first_wheel; id != wheel; place++)
        id = world_wheel(world, id)->next;
    return place;
}

static void look_up_vehicle_or_wheel(Dump *dump, DumpedObject object) {
    bool is_wheel = object.kind == KIND_WHEEL;
    DumpedObject owner = {object.world, object.core, is_wheel ? KIND_VEHICLE : KIND_BODY,
                          is_wheel ? world_wheel(object.core, object.id)->vehicle
                                   : world_vehicle(object.core, object.id)->body};
    dump_look_up(dump, owner);
    dump_assign(dump, object);
    if (is_wheel)
        basic_write(&dump->out, "GetPhysicsWheel(%s, %d)\n", dump_variable(dump, owner),
                    place_on_vehicle(object.core, object.id));
    else
        basic_write(&dump->out, "FindPhysicsVehicle(%s)\n", dump_variable(dump, owner));
}

void dump_look_up(Dump *dump, DumpedObject object) {
    Identity identity = contents_identity(object.core, object.kind, object.id);
    if (!identity.handle || key_map_get_wide(&dump->assigned, key_of(object)) == generation_of(dump, object.world))
        return;
    if (object.kind == KIND_VEHICLE || object.kind == KIND_WHEEL) {
        look_up_vehicle_or_wheel(dump, object);
        return;
    }
    if (object.kind == KIND_SHAPE) {
        DumpedObject body = {object.world, object.core, KIND_BODY, world_shape(object.core, object.id)->body};
        dump_look_up(dump, body);
        dump_assign(dump, object);
        basic_write(&dump->out, "GetPhysicsShape(%s, %d)\n", dump_variable(dump, body),
                    place_on_body(object.core, object.id));
        return;
    }
    dump_assign(dump, object);
    basic_write(&dump->out, "%s(world%d, %d)\n",
                object.kind == KIND_BODY   ? "GetPhysicsBody"
                : object.kind == KIND_SOFT ? "GetPhysicsSoft"
                                           : "GetPhysicsJoint",
                object.world, contents_place_of_serial(object.core, object.kind, identity.serial) + 1);
}
