// The end of a step: gives the particles their results, tears what has stretched too far, and counts the wait for sleep.
#include "core/dynamics/soft/tuning.h"
#include "core/dynamics/soft/work.h"
#include "core/dynamics/step/stages.h"

static Vec3 tidy(const World *world, Vec3 v) {
    return vec3(fabsf(v.x) > NEGLIGIBLE ? v.x : 0, fabsf(v.y) > NEGLIGIBLE ? v.y : 0,
                fabsf(v.z) > NEGLIGIBLE && !world->planar ? v.z : 0);
}

static float inertia_to_keep(const Particle *particle, float inverse_mass, float need) {
    if (need == 0 && particle->borrowed == 0)
        return 0;
    float inertia = min_float(1 / inverse_mass, GREATEST_MASS);
    float borrowed = (inertia - particle->mass) * (need < inertia / 2 ? BORROWED_RETENTION : 1);
    return borrowed > 0.01f * particle->mass ? borrowed : 0;
}

// Returns whether the particles have strayed from where they had settled.
static bool store_particles(const World *world, const ActiveSoft *active, float seconds) {
    const Soft *soft = world_soft(world, active->id);
    SoftArrays arrays = soft_arrays(world, active);
    const float *needs = soft_work(world)->needs.items + active->first_point;
    Particle *particles = soft_particles(world, soft);
    float limit = min_float(SOFT_SLEEP_DISTANCE, SOFT_SLEEP_SHARE * arrays.layout->size), farthest = 0, total = 0;
    if (soft->faces.count > 0)
        limit = max_float(limit, min_float(TREMOR_SHARE * arrays.layout->spacing, GREATEST_TREMOR));
    for (int32_t i = 0; i < soft->particles.count; i++) {
        Particle *particle = &particles[i];
        Vec3 position = vec3_add(arrays.points[i].at, active->origin), velocity = arrays.velocities[i].at;
        if (particle->pinned) {
            position = pinned_place(world, particle);
            velocity = vec3_scale(vec3_sub(position, particle->position), 1 / seconds);
        } else {
            particle->borrowed = inertia_to_keep(particle, arrays.points[i].weight, needs[i]);
        }
        particle->previous = particle->position;
        // Numbers can only overflow in a scene far beyond sense, and then the particle stays where it was.
        bool is_sound = vec3_length_squared(position) < 4 * SOFT_GREATEST_COORDINATE * SOFT_GREATEST_COORDINATE;
        particle->position = is_sound ? tidy(world, position) : particle->position;
        particle->velocity = is_sound ? limit_length(tidy(world, velocity), GREATEST_PARTICLE_SPEED) : VEC3_ZERO;
        float squared = vec3_length_squared(vec3_sub(particle->position, particle->settled));
        farthest = max_float(farthest, squared);
        total += squared;
    }
    return sqrtf(total / (float)soft->particles.count) > limit || sqrtf(farthest) > LONE_STRAY_FACTOR * limit;
}

// Only a link that is the most stretched at both its ends tears in a step. That relieves its neighbours, so a rope parts
// in one place and cloth rips along a line.
static bool tear(World *world, SoftWork *work, const ActiveSoft *active) {
    Soft *soft = world_soft(world, active->id);
    const Particle *particles = soft_particles(world, soft);
    const SoftLink *links = soft_links(world, soft);
    float *worst = work->needs.items + active->first_point, worst_of_all = 0;
    int32_t before = soft->cut_count;
    for (int32_t i = 0; i < soft->particles.count; i++)
        worst[i] = 0;
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < soft->links.count; i++) {
            const int32_t *ends = links[i].ends;
            float strain =
                vec3_distance(particles[ends[0]].position, particles[ends[1]].position) / links[i].length - 1;
            if (links[i].cut || !(strain > soft->tear))
                continue;
            if (pass == 0) {
                worst[ends[0]] = max_float(worst[ends[0]], strain);
                worst[ends[1]] = max_float(worst[ends[1]], strain);
                worst_of_all = max_float(worst_of_all, strain);
            } else if (soft->faces.count > 0 ? strain >= worst[ends[0]] && strain >= worst[ends[1]]
                                             : strain >= worst_of_all && soft->cut_count == before) {
                soft_cut_link(world, soft, i);
                if (!ARRAY_PUSH(&world->tears, (SoftTear){active->id, i}))
                    return false;
            }
        }
    }
    if (soft->cut_count > before)
        soft_finish_cuts(world, active->id);
    return true;
}

static bool finish_cluster(World *world, SoftWork *work, const SoftCluster *cluster) {
    float seconds = world->host.workspace->seconds, still_time = SLEEP_SECONDS;
    for (int32_t i = 0; i < cluster->members.count; i++) {
        const ActiveSoft *active = &work->softs.items[work->members.items[cluster->members.first + i]];
        Soft *soft = world_soft(world, active->id);
        bool has_strayed = store_particles(world, active, seconds) || active->is_carried;
        soft->sleep_time = has_strayed ? 0 : min_float(soft->sleep_time + seconds, SLEEP_SECONDS);
        for (int32_t k = 0; has_strayed && k < soft->particles.count; k++)
            soft_particles(world, soft)[k].settled = soft_particles(world, soft)[k].position;
        soft_note_motion(world, active->id);
        if (soft->tear > 0 && !tear(world, work, active))
            return false;
        still_time = min_float(still_time, soft->sleep_time);
    }
    for (int32_t i = 1; i < cluster->proxies.count; i++) {
        const Proxy *proxy = &work->proxies.items[cluster->proxies.first + i];
        Body *body = world_body(world, proxy->body);
        float speed =
            max_float(vec3_length(body->linear_velocity), vec3_length(body->angular_velocity) * body->outer_extent / 2);
        if (!proxy->is_dynamic)
            still_time = 0;
        // A soft's last tremors would keep a body from ever being as still as it gets on the ground.
        else if (proxy->is_borne && speed < BORNE_SLEEP_SPEED && still_time >= SLEEP_SECONDS)
            body->sleep_time = SLEEP_SECONDS;
    }
    world->host.workspace->islands.links.items[cluster->link].is_restless = still_time < SLEEP_SECONDS;
    return true;
}

bool softs_finish_step(World *world) {
    SoftWork *work = soft_work(world);
    for (int32_t i = 0; work && i < work->clusters.count; i++)
        if (!world_has_room(world, finish_cluster(world, work, &work->clusters.items[i])))
            return false;
    tree_refit(&world->soft_tree);
    return true;
}

void softs_fall_asleep(World *world, int32_t cluster) {
    const SoftWork *work = soft_work(world);
    IndexSpan members = work->clusters.items[cluster].members;
    for (int32_t i = members.first; i < members.first + members.count; i++) {
        Soft *soft = world_soft(world, work->softs.items[work->members.items[i]].id);
        Particle *particles = soft_particles(world, soft);
        for (int32_t k = 0; k < soft->particles.count; k++) {
            particles[k].velocity = VEC3_ZERO;
            particles[k].previous = particles[k].position;
        }
        soft->top_speed = 0;
        soft->awake = false;
        world->awake_soft_count--;
    }
}
