// The part of a report that is read from the world: the body's state, vehicle, shapes, contacts, joints and softs.
#include "commands/tools/history/report_writing.h"
#include "core/dynamics/joints/joint.h"
#include "core/dynamics/soft/soft.h"
#include "core/dynamics/vehicle/vehicle.h"

static int32_t subject_of(const Writing *writing, HandleKind kind, int32_t id) {
    Identity identity = contents_identity(writing->core, kind, id);
    return identity.handle ? subjects_find(&writing->history->subjects, writing->world, kind, identity.serial) : 0;
}

static Phrase name_of(const Writing *writing, HandleKind kind, int32_t id) {
    int32_t subject = subject_of(writing, kind, id);
    Phrase phrase = subject || id == NO_ID ? word_subject(writing->history, subject) : (Phrase){"(not read yet)"};
    const Subject *known = subject ? subject_at(&writing->history->subjects, subject) : NULL;
    if (known && known->name && kind != KIND_BODY)
        phrase_add(&phrase, " (%s)", word_kind(known).text);
    return phrase;
}

static void add_vector(const Writing *writing, const char *what, Vec3 v, int32_t count, const char *unit) {
    Phrase phrase = {""};
    phrase_add(&phrase, "%-9s", what);
    for (int32_t i = 0; i < count; i++)
        phrase_add(&phrase, " %9.3f", fabsf(vec3_component(v, i)) < 0.0005f ? 0 : (double)vec3_component(v, i));
    phrase_add(&phrase, " %s", unit);
    add(writing, LINE_PLAIN, phrase.text);
}

static void add_state(const Writing *writing) {
    static const char *const types[] = {"static", "kinematic", "dynamic"};
    const Body *body = world_body(writing->core, writing->id);
    Phrase phrase = {""};
    phrase_add(&phrase, "%s", body->character ? "character" : types[body->type]);
    if (body->type == BODY_DYNAMIC)
        phrase_add(&phrase, ", %s kg", word_number(body->mass).text);
    if (!body->enabled || (!writing->replay->follows_track && body->type != BODY_STATIC))
        phrase_add(&phrase, ", %s", !body->enabled ? "disabled" : body->awake ? "awake" : "asleep");
    if (body->fragile_speed > 0)
        phrase_add(&phrase, ", shatters at %s",
                   word_speed(subject_at(&writing->history->subjects, writing->body), body->fragile_speed).text);
    phrase_add(&phrase, ", tag %d", body->tag);
    add(writing, LINE_PLAIN, phrase.text);
    if (writing->core->planar) {
        float scale = writing->core->pixels_per_metre;
        add_vector(writing, "position", vec3_scale(body->pose.position, scale), 2, "px");
        add_vector(writing, "angle", vec3(quat_to_rotation_vector(body->pose.rotation).z, 0, 0), 1, "rad");
        add_vector(writing, "velocity", vec3_scale(body->linear_velocity, scale), 2, "px/s");
        add_vector(writing, "spin", vec3(body->angular_velocity.z, 0, 0), 1, "rad/s");
    } else {
        add_vector(writing, "position", body->pose.position, 3, "m");
        add_vector(writing, "rotation", quat_to_euler(body->pose.rotation), 3, "deg");
        add_vector(writing, "velocity", body->linear_velocity, 3, "m/s");
        add_vector(writing, "spin", body->angular_velocity, 3, "rad/s");
    }
    if (writing->replay->follows_track)
        add(writing, LINE_FAINT,
            log_is_simulable(&writing->replay->log) ? "As seen, to 1 mm. Pause for contacts and loads."
                                                    : "As seen, to 1 mm. Contacts and loads are not kept.");
}

static void add_shapes(const Writing *writing) {
    const Body *body = world_body(writing->core, writing->id);
    add(writing, LINE_HEADING, body->shape_count ? "Shapes and materials" : "No shapes, so nothing can touch it");
    int32_t id = body->first_shape;
    for (int32_t i = 0; i < min_int(body->shape_count, writing->list_limit); i++) {
        const BodyShape *shape = world_shape(writing->core, id);
        Phrase phrase = name_of(writing, KIND_SHAPE, id);
        if (shape->sensor)
            phrase_add(&phrase, ": %s", shape->water_density > 0 ? "water" : "sensor");
        else
            phrase_add(&phrase, ": friction %g, restitution %g", (double)shape->surface.friction,
                       (double)shape->surface.restitution);
        if (shape->sensor ? shape->water_density > 0 : body->type == BODY_DYNAMIC)
            phrase_add(&phrase, ", density %g", (double)(shape->sensor ? shape->water_density : shape->density));
        if (shape->surface.rolling_resistance > 0)
            phrase_add(&phrase, ", rolling resistance %g", (double)shape->surface.rolling_resistance);
        if (!vec3_equal(shape->surface.velocity, VEC3_ZERO))
            phrase_add(&phrase, ", conveyor");
        if (shape->one_way)
            phrase_add(&phrase, ", one way");
        add(writing, LINE_PLAIN, phrase.text);
        id = shape->next;
    }
    add_remainder(writing, body->shape_count, "more");
}

static void add_contact(const Writing *writing, int32_t contact) {
    // Slower than this, in metres a second, is not worth calling a slide.
    const float least_slip = 0.005f;
    ContactReport touch = contact_report(writing->core, contact, writing->id);
    const Contact *pair = &writing->core->contacts.items[contact];
    const BodyShape *other = world_shape(writing->core, touch.other_shape);
    Phrase phrase = name_of(writing, KIND_BODY, touch.other_body);
    if (other->name || world_body(writing->core, touch.other_body)->shape_count > 1)
        phrase_add(&phrase, ", %s", name_of(writing, KIND_SHAPE, touch.other_shape).text);
    if (touch.sensor)
        phrase_add(&phrase, ": overlaps, as one is a sensor");
    else
        phrase_add(&phrase, ": %s N, friction %s (theirs is %g)",
                   word_number(touch.impulse / writing->replay->step_seconds).text, word_number(pair->friction).text,
                   (double)other->surface.friction);
    if (!touch.sensor && touch.slip > least_slip)
        phrase_add(&phrase, ", sliding at %s",
                   word_speed(subject_at(&writing->history->subjects, writing->body), touch.slip).text);
    add_line(writing, (ReportLine){LINE_PLAIN, .frame = -1, .body = subject_of(writing, KIND_BODY, touch.other_body)},
             phrase.text);
}

static void add_contacts(const Writing *writing) {
    const IntArray *contacts = contacts_of_body(writing->core, writing->id);
    writing->report->texts.has_failed |= !contacts;
    if (!contacts)
        return;
    add(writing, LINE_HEADING, contacts->count ? "Touching" : "Touching nothing");
    for (int32_t i = 0; i < min_int(contacts->count, writing->list_limit); i++)
        add_contact(writing, contacts->items[i]);
    add_remainder(writing, contacts->count, "more");
}

static void add_joint(const Writing *writing, int32_t id) {
    const Joint *joint = world_joint(writing->core, id);
    const JointDetail *detail = joint_read_detail(writing->core, joint);
    int32_t other = joint->body[joint->body[0] == writing->id];
    Phrase phrase = name_of(writing, KIND_JOINT, id);
    phrase_add(&phrase, " to %s", name_of(writing, KIND_BODY, other).text);
    if (!writing->replay->follows_track)
        phrase_add(&phrase, ": %s N, %s N m", word_number(vec3_length(joint->force)).text,
                   word_number(vec3_length(detail->torque)).text);
    if (detail->linear.motor.enabled || detail->angular.motor.enabled)
        phrase_add(&phrase, ", motor on");
    if (detail->overload_force > 0 || detail->overload_torque > 0)
        phrase_add(&phrase, ", %s past %s", detail->breakable ? "breaks" : "overloaded",
                   word_limits(detail->overload_force, detail->overload_torque).text);
    add_line(writing, (ReportLine){LINE_PLAIN, .frame = -1, .body = subject_of(writing, KIND_BODY, other)},
             phrase.text);
}

static void add_joints(const Writing *writing) {
    int32_t count = world_body(writing->core, writing->id)->joint_count;
    if (count > 0)
        add(writing, LINE_HEADING, "Joints");
    int32_t id = joint_first_of_body(writing->core, writing->id);
    for (int32_t i = 0; i < min_int(count, writing->list_limit); i++) {
        add_joint(writing, id);
        id = joint_next_of_body(writing->core, writing->id, id);
    }
    add_remainder(writing, count, "more");
}

// False if the soft has nothing to do with the body.
static bool word_soft(const Writing *writing, int32_t id, Phrase *phrase) {
    const Soft *soft = world_soft(writing->core, id);
    int32_t pins = 0;
    for (int32_t i = 0; soft->has_body_pins && i < soft->particles.count; i++)
        pins += soft_particles(writing->core, soft)[i].pin_body == writing->id;
    bool touches = false;
    for (int32_t shape = world_body(writing->core, writing->id)->first_shape; shape != NO_ID && !touches && !pins;
         shape = world_shape(writing->core, shape)->next)
        touches = soft_touches_shape(writing->core, soft, shape);
    if (!pins && !touches)
        return false;
    *phrase = name_of(writing, KIND_SOFT, id);
    if (pins > 1)
        phrase_add(phrase, ": pinned to it at %d particles", pins);
    else
        phrase_add(phrase, pins ? ": pinned to it" : ": touching");
    if (soft->cut_count > 0)
        phrase_add(phrase, ", cut or torn at %d of its %d links", soft->cut_count, soft->links.count);
    return true;
}

static void add_softs(const Writing *writing) {
    int32_t count = 0;
    for (int32_t i = 0; i < writing->core->soft_order.count; i++) {
        Phrase phrase;
        if (!word_soft(writing, writing->core->soft_order.items[i], &phrase))
            continue;
        if (count == 0)
            add(writing, LINE_HEADING, "Ropes, cloth and soft bodies");
        if (count++ < writing->list_limit)
            add(writing, LINE_PLAIN, phrase.text);
    }
    add_remainder(writing, count, "more");
}

static void add_wheel(const Writing *writing, const Wheel *wheel, int32_t number) {
    int32_t ground = wheel->load > 0 ? subject_of(writing, KIND_BODY, wheel->ground) : 0;
    Phrase phrase = {""};
    phrase_add(&phrase, "wheel %d: ", number);
    if (ground)
        phrase_add(&phrase, "%s N on %s", word_number(wheel->load).text, word_subject(writing->history, ground).text);
    else
        phrase_add(&phrase, "in the air");
    phrase_add(&phrase, ", %.1f rad/s", (double)wheel->spin);
    if (wheel->skid > 0)
        phrase_add(&phrase, ", skid %.2f", (double)wheel->skid);
    add_line(writing, (ReportLine){LINE_PLAIN, .frame = -1, .body = ground}, phrase.text);
}

static void add_vehicle(const Writing *writing) {
    const Vehicle *vehicle = vehicle_of_body(writing->core, writing->id);
    if (!vehicle)
        return;
    add(writing, LINE_HEADING, vehicle->wheel_count ? "Vehicle" : "A vehicle with no wheels");
    Phrase phrase = {""};
    phrase_add(&phrase, "%.1f km/h, gear %d, %.0f rpm", 3.6 * (double)vehicle_speed(writing->core, vehicle),
               vehicle->gear, (double)vehicle->rpm);
    add(writing, LINE_PLAIN, phrase.text);
    VehicleControls controls = vehicle->controls;
    phrase = (Phrase){""};
    phrase_add(&phrase, "throttle %.2g, steer %.2g, brake %.2g, handbrake %.2g", (double)controls.throttle,
               (double)controls.steer, (double)controls.brake, (double)controls.handbrake);
    add(writing, LINE_PLAIN, phrase.text);
    for (int32_t id = vehicle->first_wheel, number = 1; id != NO_ID; id = world_wheel(writing->core, id)->next)
        add_wheel(writing, world_wheel(writing->core, id), number++);
}

void report_add_present(const Writing *writing) {
    add_state(writing);
    add_vehicle(writing);
    add_shapes(writing);
    if (!writing->replay->follows_track)
        add_contacts(writing);
    add_joints(writing);
    add_softs(writing);
}
