// Takes a vehicle into the solver, and its results back out.
#include "core/base/elementary.h"
#include "core/dynamics/internal.h"
#include "core/dynamics/vehicle/tuning.h"
#include "core/dynamics/vehicle/tyres.h"

// Tyres cost about as much as patches.
enum { WORK_PER_WHEEL = 2 };

static bool has_moving_ground(const World *world, const Wheel *wheel) {
    return wheel->ground != NO_ID && world_body(world, wheel->ground)->type != BODY_STATIC;
}

bool tyres_link_all(World *world) {
    for (int32_t id = NO_ID; (id = id_set_next(&world->vehicle_ids, id)) != NO_ID;) {
        const Vehicle *vehicle = world_vehicle(world, id);
        if (!vehicle_is_running(world, vehicle))
            continue;
        int32_t bodies[VEHICLE_WHEEL_LIMIT + 1];
        ConstraintLink link = {CONSTRAINT_VEHICLE, id, .kind = vehicle->wheel_count - 1,
                               .work = WORK_PER_WHEEL * vehicle->wheel_count};
        bodies[link.end_count++] = vehicle->body;
        for (int32_t wheel = vehicle->first_wheel; wheel != NO_ID; wheel = world_wheel(world, wheel)->next)
            if (has_moving_ground(world, world_wheel(world, wheel)))
                bodies[link.end_count++] = world_wheel(world, wheel)->ground;
        if (!constraint_link(world, link, bodies))
            return false;
    }
    return true;
}

IN_REGISTERS Vec3 spin_from(const SolverBody *body, Vec3 impulse) {
    return mat3_apply(symmetric3_to_matrix(body->inverse_inertia), impulse);
}

// One vehicle while it is being prepared.
typedef struct {
    const SolverContext *context;
    TyreSet *set;
    VehicleLayout layout;
    Mat3 axes;
    float gravity;
} Preparation;

// `arm` is from the chassis's centre of mass.
IN_REGISTERS void aim_row(const Preparation *work, const Tyre *tyre, TyreRow *row, Vec3 direction, Vec3 arm,
                          float force) {
    const SolverBody *chassis = &work->context->bodies[work->set->slot];
    row->direction = direction;
    row->lever = vec3_cross(arm, direction);
    row->turn = spin_from(chassis, row->lever);
    row->shove = vec3_mul(chassis->inverse_mass, direction);
    row->compliance = vec3_dot(direction, row->shove) + vec3_dot(row->lever, row->turn);
    row->impulse = force * work->context->substep;
    if (tyre->ground_slot != NO_ID) {
        const SolverBody *ground = &work->context->bodies[tyre->ground_slot];
        row->ground_lever = vec3_cross(vec3_add(arm, vec3_sub(chassis->center, ground->center)), direction);
        row->ground_turn = spin_from(ground, row->ground_lever);
        row->compliance += vec3_dot(direction, vec3_mul(ground->inverse_mass, direction)) +
                           vec3_dot(row->ground_lever, row->ground_turn);
    }
    // A row that locks leave all but dead would otherwise take a huge impulse to no effect.
    row->compliance += LOCKED_CONTACT_SHARE * work->layout.body->inverse_mass;
}

// The spring is loaded with the wheel's share of the weight where the wheel was built, so that is where it stands.
static void prepare_spring(const Preparation *work, Tyre *tyre, float share) {
    float mass = share * work->layout.body->mass, omega = 2 * PI_FLOAT * layout_hertz(&work->layout, tyre->wheel);
    tyre->travel = layout_travel(&work->layout, tyre->wheel);
    tyre->rest_load = mass * work->gravity;
    tyre->stiffness = mass * omega * omega;
    tyre->damping = 2 * mass * omega * tyre->wheel->damping;
    tyre->hang = min_float(work->gravity / (omega * omega), tyre->travel);
    tyre->lift = tyre->start_lift = tyre->has_ground ? tyre->wheel->contact.lift : -tyre->hang;
}

// Where a tyre's force must act for its grip not to tip the vehicle over wheels that are `reach` from its centre of mass.
static Vec3 raised(const Preparation *work, Vec3 arm, float reach, float grip) {
    float height = -vec3_dot(arm, work->axes.y),
          most = reach * (work->layout.vehicle->kind == VEHICLE_BIKE ? BIKE_LOAD_TRANSFER : GREATEST_LOAD_TRANSFER);
    bool tips = reach > work->layout.radius / 4 && height * grip > most;
    return tips ? vec3_add_scaled(arm, work->axes.y, height - most / grip) : arm;
}

static void prepare_grip(const Preparation *work, Tyre *tyre, const BodyShape *ground) {
    const Wheel *wheel = tyre->wheel;
    float loads = tyre->rest_load > 0 ? wheel->load / tyre->rest_load : 1;
    float grip = ground->surface.friction / USUAL_FRICTION * (1 - SKID_GRIP_LOSS * wheel->skid) *
                 max_float(1 - LOAD_SENSITIVITY * (loads - 1), LEAST_LOADED_GRIP);
    // A tyre with none has a trace, so that its ellipse keeps a shape.
    const float least_grip = 1e-6f;
    tyre->grip_along = max_float(grip * wheel->grip_along, least_grip);
    tyre->grip_across = max_float(grip * layout_grip_across(&work->layout, wheel), least_grip);
}

static void prepare_slip(const Preparation *work, Tyre *tyre, const BodyShape *ground) {
    Vec3 surface = ground->surface.velocity;
    if (!vec3_equal(surface, VEC3_ZERO))
        surface = quat_rotate(body_shape_pose(work->context->world, ground).rotation, surface);
    tyre->surface_along = vec3_dot(surface, tyre->along.direction);
    tyre->surface_across = vec3_dot(surface, tyre->across.direction);
    const SolverVelocity *chassis = &work->context->velocities[work->set->slot];
    tyre->rolling_speed = fabsf(tyre_row_speed(work->context, tyre, &tyre->along, chassis) - tyre->surface_along);
    float speed = max_float(tyre->rolling_speed - STANDING_SPEED, 0);
    tyre->peak_slip_speed =
        speed * (layout_is_front(&work->layout, tyre->wheel) ? FRONT_PEAK_SLIP_ACROSS : PEAK_SLIP_ACROSS);
    tyre->slip_along = speed * PEAK_SLIP_ALONG / tyre->grip_along;
    tyre->slip_across = tyre->peak_slip_speed / tyre->grip_across;
}

// Returns the velocity of the surface there.
static Vec3 prepare_contact(const Preparation *work, Tyre *tyre) {
    const Wheel *wheel = tyre->wheel;
    const Body *body = work->layout.body;
    const BodyShape *ground = world_shape(work->context->world, wheel->contact.shape);
    Vec3 normal = wheel->contact.normal, up = work->axes.y;
    Vec3 axle = mat3_apply(work->axes, wheel->axle), along = vec3_normalize(vec3_cross(axle, normal));
    // The force acts in the middle of the tread, or it would jump from shoulder to shoulder as the chassis rolled.
    Vec3 spoke = vec3_cross(along, axle), across = vec3_cross(normal, along);
    Vec3 arm = mat3_apply(work->axes, vec3_sub(wheel->hub, body->local_center));
    arm = vec3_add_scaled(vec3_add_scaled(arm, up, clamp_float(tyre->lift, -tyre->travel, tyre->travel)), spoke,
                          -wheel->radius);
    tyre->lift_per_gap = 1 / max_float(vec3_dot(normal, up), WALL_COSINE);
    tyre->load_per_force = 1 / max_float(vec3_dot(spoke, up), WALL_COSINE);
    prepare_grip(work, tyre, ground);
    bool leans = work->layout.vehicle->kind == VEHICLE_BIKE;
    aim_row(work, tyre, &tyre->normal, normal, arm, wheel->load);
    aim_row(work, tyre, &tyre->along, along, raised(work, arm, work->layout.end_reach, tyre->grip_along),
            wheel->force_along);
    aim_row(work, tyre, &tyre->across, across,
            leans ? arm : raised(work, arm, work->layout.side_reach, tyre->grip_across), wheel->force_across);
    prepare_slip(work, tyre, ground);
    Vec3 velocity = body_point_velocity(world_body(work->context->world, ground->body), vec3_add(body->center, arm));
    return vec3_add_scaled(vec3_add_scaled(velocity, along, tyre->surface_along), across, tyre->surface_across);
}

static void prepare_rims(const Preparation *work, const DriveOrders *orders) {
    Rim *tracks[2] = {NULL, NULL};
    for (int32_t i = 0; i < work->set->count; i++) {
        Tyre *tyre = &work->set->tyres[i];
        int32_t track = layout_track_of(&work->layout, tyre->wheel);
        float mass = RIM_MASS_SHARE * work->layout.shares[i] * work->layout.body->mass;
        if (track != NO_ID && tracks[track]) {
            Rim *rim = tyre->rim = tracks[track];
            rim->inverse_mass = 1 / (1 / rim->inverse_mass + mass);
            rim->forces.drive += orders->rims[i].drive;
            rim->forces.brake += orders->rims[i].brake;
            rim->forces.drag += orders->rims[i].drag;
        } else {
            tyre->rim = &tyre->own_rim;
            *tyre->rim = (Rim){orders->rims[i], tyre->wheel->spin * tyre->wheel->radius, .inverse_mass = 1 / mass};
        }
        if (track != NO_ID) {
            tracks[track] = tyre->rim;
            tyre->rim->aim = orders->track_speeds[track];
            tyre->rim->aiming_force = orders->track_force;
        }
        tyre->rim->impulse += tyre->along.impulse;
    }
}

// Gravity's, unless the bike is on a wall or in a loop.
static Vec3 upright_for(const Preparation *work) {
    Vec3 up = vec3_normalize(vec3_negate(work->context->world->gravity)), normals = VEC3_ZERO;
    for (int32_t i = 0; i < work->set->count; i++)
        if (work->set->tyres[i].has_ground)
            normals = vec3_add(normals, work->set->tyres[i].normal.direction);
    return vec3_dot(normals, up) < 0.5f * vec3_length(normals) ? vec3_normalize(normals) : up;
}

// The acceleration to the left that the steering asks for, as far as the tyres can give it. Leaning by the turn that the
// bike is really making would feed back, since leaning in pushes the tyres outward.
static float cornering_of(const Preparation *work, float gravity) {
    const Vehicle *vehicle = work->layout.vehicle;
    float speed = vehicle_speed(work->context->world, vehicle), grip = FLT_MAX;
    for (const Tyre *tyre = work->set->tyres; tyre < work->set->tyres + work->set->count; tyre++)
        grip = min_float(tyre->has_ground ? tyre->grip_across : 1, grip);
    float most = BIKE_CORNERING_GRIP_SHARE * grip * gravity;
    float at_lock =
        speed * speed * vehicle->max_steering_angle / max_float(work->layout.wheelbase, work->layout.radius);
    return vehicle->has_steering_assist ? vehicle->steer * min_float(at_lock, most)
                                        : clamp_float(vehicle->steer * at_lock, -most, most);
}

// In a steady turn at the right lean the rider has nothing to do: the tyres' force points at the centre of mass.
static void prepare_balance(const Preparation *work) {
    Vehicle *vehicle = work->layout.vehicle;
    const Body *body = work->layout.body;
    Vec3 up = upright_for(work);
    float height = max_float(work->layout.height, work->layout.radius), gravity = max_float(work->gravity, 1);
    float toppling_rate = sqrtf(gravity / height);
    float wanted = clamp_float(atan2_float(cornering_of(work, gravity), gravity), -GREATEST_LEAN, GREATEST_LEAN);
    vehicle->lean += (wanted - vehicle->lean) * min_float(LEANING_RATE * toppling_rate * work->context->step, 1);
    vehicle->lean = fabsf(vehicle->lean) > NEGLIGIBLE ? vehicle->lean : 0;
    float lean = atan2_float(vec3_dot(work->axes.x, up), vec3_dot(work->axes.y, up));
    work->set->is_balanced = fabsf(lean) < FALLEN_LEAN && !vec3_equal(up, VEC3_ZERO);
    Vec3 turn = spin_from(&work->context->bodies[work->set->slot], work->axes.z);
    float inertia = body_moments(body).z + body->mass * height * height, omega = BALANCING_RATE * toppling_rate;
    work->set->balance = (Balance){.axis = work->axes.z,
                                   .turn = turn,
                                   .compliance = vec3_dot(turn, work->axes.z),
                                   .start_error = lean - vehicle->lean,
                                   .stiffness = inertia * omega * omega,
                                   .damping = 2 * inertia * omega,
                                   .impulse = vehicle->balance_torque * work->context->substep};
}

void tyres_prepare(const SolverContext *context, TyreSet *set, int32_t vehicle, const int32_t *slots) {
    const World *world = context->world;
    Preparation work;
    work.context = context;
    work.set = set;
    vehicle_lay_out(world, world_vehicle(world, vehicle), &work.layout);
    work.axes = quat_to_matrix(work.layout.body->pose.rotation);
    work.gravity = fabsf(vec3_length(world->gravity) * work.layout.body->gravity_scale);
    set->vehicle = work.layout.vehicle;
    set->slot = *slots++;
    set->count = work.layout.count;
    Vec3 ground_velocities = VEC3_ZERO;
    int32_t ground_count = 0;
    for (int32_t i = 0; i < set->count; i++) {
        Tyre *tyre = &set->tyres[i];
        tyre->wheel = work.layout.wheels[i];
        tyre->has_ground = tyre->wheel->ground != NO_ID;
        tyre->ground_slot = has_moving_ground(world, tyre->wheel) ? *slots++ : NO_ID;
        tyre->normal.impulse = tyre->along.impulse = tyre->across.impulse = 0;
        prepare_spring(&work, tyre, work.layout.shares[i]);
        if (tyre->has_ground) {
            ground_velocities = vec3_add(ground_velocities, prepare_contact(&work, tyre));
            ground_count++;
        }
    }
    for (int32_t i = 0; i < set->count; i++) {
        const Tyre *partner = &set->tyres[set->tyres[i].wheel->partner];
        float softer = partner == &set->tyres[i] ? 0 : min_float(set->tyres[i].stiffness, partner->stiffness);
        set->tyres[i].bar_stiffness = set->vehicle->anti_roll * softer / 2;
    }
    if (ground_count > 0)
        set->vehicle->ground_velocity =
            limit_length(vec3_scale(ground_velocities, 1 / (float)ground_count), GREATEST_SPEED);
    DriveOrders orders;
    driver_work_pedals(world, &work.layout, context->step, &orders);
    prepare_rims(&work, &orders);
    bool has_tyres = set->vehicle->kind != VEHICLE_TRACKED;
    set->has_anti_lock = has_tyres && set->vehicle->has_anti_lock && !set->vehicle->is_parked;
    set->has_traction_control = has_tyres && set->vehicle->has_traction_control;
    set->is_busy = orders.is_busy;
    set->is_balanced = false;
    if (set->vehicle->kind == VEHICLE_BIKE)
        prepare_balance(&work);
}

// Numbers can only overflow in a scene far beyond sense. They must not start the next step, nor reach a file.
static float tamed(float value, float limit) {
    return fabsf(value) > NEGLIGIBLE && fabsf(value) < limit ? value : 0;
}

static void store_slip(const SolverContext *context, const TyreSet *set, const Tyre *tyre) {
    Wheel *wheel = tyre->wheel;
    wheel->skid = wheel->side_slip = 0;
    if (!(wheel->load > 0))
        return;
    const SolverVelocity *chassis = &context->velocities[set->slot];
    float along = tyre_row_speed(context, tyre, &tyre->along, chassis) - tyre->surface_along - tyre->rim->speed;
    float across = tyre_row_speed(context, tyre, &tyre->across, chassis) - tyre->surface_across;
    float excess = sqrtf(along * along + across * across) - tyre->peak_slip_speed - STANDING_SPEED;
    wheel->skid = clamp_float(excess / (FULL_SKID_SPEED + FULL_SKID_SHARE * tyre->rolling_speed), 0, 1);
    wheel->side_slip = tamed(across / max_float(tyre->rolling_speed, PARKING_SPEED), GREATEST_SPEED);
}

static void store_stance(const SolverContext *context, const Tyre *tyre) {
    Wheel *wheel = tyre->wheel;
    // A wheel that leaves the ground drops at the pace of its spring.
    float lowest = max_float(wheel->stance.lift - tyre->travel * context->step * BUMP_STOP_RATE, -tyre->hang);
    float lift = wheel->load > 0 ? tyre->lift : max_float(tyre->lift, lowest);
    wheel->stance.lift = clamp_float(lift, -tyre->travel, tyre->travel);
    float turned = tamed(tyre->rim->distance / wheel->radius, GREATEST_SPEED);
    double roll = (double)wheel->stance.roll + (double)turned;
    wheel->stance.roll = (float)(roll - 2 * PI_DOUBLE * floor(roll / (2 * PI_DOUBLE) + 0.5));
    wheel->previous_stance.roll = wheel->stance.roll - turned;
}

bool tyres_store(const SolverContext *context, TyreSet *set) {
    bool is_restless = set->is_busy;
    for (const Tyre *tyre = set->tyres; tyre < set->tyres + set->count; tyre++) {
        Wheel *wheel = tyre->wheel;
        wheel->load = tamed(tyre->normal.impulse * context->inverse_substep, GREATEST_FORCE);
        wheel->force_along = tamed(tyre->along.impulse * context->inverse_substep, GREATEST_FORCE);
        wheel->force_across = tamed(tyre->across.impulse * context->inverse_substep, GREATEST_FORCE);
        wheel->spin = tamed(tyre->rim->speed / wheel->radius, GREATEST_SPEED);
        store_slip(context, set, tyre);
        store_stance(context, tyre);
        is_restless |= fabsf(tyre->rim->speed) > STANDING_SPEED;
    }
    set->vehicle->balance_torque =
        set->is_balanced ? tamed(set->balance.impulse * context->inverse_substep, GREATEST_FORCE) : 0;
    return is_restless;
}

void tyres_fall_asleep(World *world, int32_t vehicle) {
    for (int32_t id = world_vehicle(world, vehicle)->first_wheel; id != NO_ID; id = world_wheel(world, id)->next)
        world_wheel(world, id)->spin = 0;
}
