#include "commands/scene/slide.h"

#include "commands/scene/handles.h"
#include "commands/scene/probe.h"
#include "core/collision/trees/tree.h"

enum {
    HIT_LIMIT = 10,              // this many hits in one move cancel it
    FEWEST_MOVERS_FOR_TREE = 24, // with fewer, looking through every target costs less than building a tree
};

// The gap left between a source and what it hit, so that sliding along that does not hit it again.
#define SKIN 0.001f

typedef struct {
    Scene *scene;
    ARRAY(Entity *) entities; // that are shown and have a type
    ARRAY(Bounds) reaches;    // for each, all that it may cover during this update
    Tree tree;                // of those, or empty
    bool is_source[COLLISION_TYPE_LIMIT + 1];
} Update;

// The places where a source's centre may not go: dot(normal, centre) stays at or above the offset.
typedef struct {
    Vec3 normal;
    float offset;
} Wall;

typedef struct {
    Vec3 at, goal;
    Vec3 intended;
    float level_left; // how much of the intended horizontal distance is still to go
    Wall walls[2];    // that it is sliding along
    int32_t wall_count;
} Move;

// A source that is yet to have its turn is still where it was, which keeps two that meet from passing into each other.
static const Affine *target_matrix(const Update *update, Entity *target) {
    return update->is_source[target->collider.type] ? &target->collider.previous : entity_world_matrix(target);
}

static void test_target(const Update *update, Probe *probe, Entity *source, Entity *target,
                        CollisionResponse *response) {
    const CollisionRule *rule = scene_find_rule(update->scene, source->collider.type, target->collider.type);
    if (rule && target != source && probe_entity(probe, target, rule->shape, target_matrix(update, target)))
        *response = rule->response;
}

static Probe find_hit(const Update *update, Entity *source, const Move *move, CollisionResponse *response) {
    const Collider *collider = &source->collider;
    Probe probe = probe_make(move->at, vec3_sub(move->goal, move->at), collider->x_radius, collider->y_radius);
    Bounds swept = bounds_inflate(bounds_include((Bounds){move->at, move->at}, move->goal),
                                  max_float(collider->x_radius, collider->y_radius) + SKIN);
    if (update->tree.item_count > 0) {
        TreeQuery query;
        tree_query_begin(&query, &update->tree, swept);
        for (int32_t i; (i = tree_query_next(&query)) != TREE_NONE;)
            test_target(update, &probe, source, update->entities.items[i], response);
    } else {
        for (int32_t i = 0; i < update->entities.count; i++)
            if (bounds_overlap(swept, update->reaches.items[i]))
                test_target(update, &probe, source, update->entities.items[i], response);
    }
    return probe;
}

static void record_hit(Entity *source, const Probe *probe) {
    SceneHit hit = probe_result(probe), mirrored = hit;
    mirrored.entity = entity_handle(source);
    if (!ARRAY_PUSH(&source->collider.hits, hit) || !ARRAY_PUSH(&probe->entity->collider.hits, mirrored))
        command_fail_memory();
}

static float level_length(Vec3 vector) {
    return vec3_length(vec3(vector.x, 0, vector.z));
}

static float height_above(Wall wall, Vec3 point) {
    return vec3_dot(wall.normal, point) - wall.offset;
}

// Goes as far as the skin allows, and returns the wall that stopped it.
static Wall advance(Move *move, const Probe *probe) {
    const SphereCastHit *hit = &probe->hit;
    Vec3 contact = vec3_add_scaled(move->at, probe->displacement, hit->fraction);
    float closing = -vec3_dot(hit->normal, probe->displacement);
    Vec3 step = vec3_scale(probe->displacement, closing > 0 ? max_float(hit->fraction - SKIN / closing, 0) : 0);
    move->at = vec3_add(move->at, step);
    move->level_left -= level_length(step);
    return (Wall){hit->normal, vec3_dot(hit->normal, contact) + hit->overlap + SKIN};
}

static Vec3 onto_wall(Wall wall, Vec3 point) {
    return vec3_add_scaled(point, wall.normal, -height_above(wall, point));
}

// Moves a point of one wall, within that wall, to the line where it meets the other. False if they are parallel.
static bool onto_crease(Wall wall, Wall other, Vec3 *point) {
    Vec3 across = vec3_add_scaled(other.normal, wall.normal, -vec3_dot(other.normal, wall.normal));
    float squared = vec3_length_squared(across);
    if (squared < 1e-6f)
        return false;
    *point = vec3_add_scaled(*point, across, -height_above(other, *point) / squared);
    return true;
}

// Finds a goal that keeps out of the new wall and those that it was sliding along. False if it is cornered.
static bool deflect(Move *move, Wall wall) {
    Vec3 slid = onto_wall(wall, move->goal);
    int32_t count = move->wall_count;
    // The new wall alone, and then its crease with each of the others.
    for (int32_t partner = -1; partner < count; partner++) {
        Vec3 goal = slid;
        bool is_free = partner < 0 || onto_crease(wall, move->walls[partner], &goal);
        for (int32_t i = 0; i < count; i++)
            is_free = is_free && (i == partner || height_above(move->walls[i], goal) > -SKIN / 2);
        if (is_free) {
            move->goal = goal;
            move->walls[1] = move->walls[max_int(partner, 0)];
            move->walls[0] = wall;
            move->wall_count = count > 0 ? 2 : 1;
            return true;
        }
    }
    return false;
}

// False if the move ends here.
static bool slide(Move *move, Wall wall, CollisionResponse response) {
    if (response == RESPONSE_STOP || !deflect(move, wall))
        return false;
    Vec3 rest = vec3_sub(move->goal, move->at);
    float level = level_length(rest), allowed = max_float(move->level_left, 0);
    if (response == RESPONSE_SLIDE_LEVEL && level > allowed) {
        rest = vec3_scale(rest, allowed / level);
        move->goal = vec3_add(move->at, rest);
    }
    // It never goes back the way that it came, unless that is only to get out of a surface.
    return vec3_dot(rest, move->intended) > 0 || height_above(wall, move->at) < -2 * SKIN;
}

static Vec3 cast_source(const Update *update, Entity *source, Vec3 from, Vec3 to) {
    Move move = {
        .at = from, .goal = to, .intended = vec3_sub(to, from), .level_left = level_length(vec3_sub(to, from))};
    for (int32_t hits = 1;; hits++) {
        CollisionResponse response = RESPONSE_STOP;
        Probe probe = find_hit(update, source, &move, &response);
        if (!probe.entity)
            return move.goal;
        if (hits == HIT_LIMIT)
            return from;
        record_hit(source, &probe);
        if (!slide(&move, advance(&move, &probe), response))
            return move.at;
    }
}

static void take_turn(const Update *update, Entity *entity) {
    Collider *collider = &entity->collider;
    Vec3 from = collider->previous.translation, to = entity_world_pose(entity).position;
    collider->hits.count = 0;
    if (update->is_source[collider->type] && !vec3_equal(from, to) && vec3_is_finite(vec3_sub(to, from)))
        entity_set_position(entity, cast_source(update, entity, from, to), SPACE_WORLD);
    collider->previous = *entity_world_matrix(entity);
}

// A target ends within its move's length of where it began, or twice that if an ancestor is what was held back.
static bool list_entities(Update *update) {
    int32_t movers = 0;
    for (Entity *entity = scene_first_shown(update->scene); entity; entity = scene_next_shown(entity)) {
        const Collider *collider = &entity->collider;
        if (collider->type == 0)
            continue;
        float moved = vec3_distance(collider->previous.translation, entity_world_pose(entity).position);
        Bounds reach = probe_target_bounds(entity, entity_world_matrix(entity));
        if (update->is_source[collider->type]) {
            reach = bounds_union(reach, probe_target_bounds(entity, &collider->previous));
            movers += moved > 0;
        }
        if (!ARRAY_PUSH(&update->entities, entity) || !ARRAY_PUSH(&update->reaches, bounds_inflate(reach, 2 * moved)))
            return false;
    }
    return movers < FEWEST_MOVERS_FOR_TREE || tree_build(&update->tree, update->reaches.items, update->reaches.count);
}

void slide_entities(Scene *scene) {
    Update update = {.scene = scene};
    for (int32_t i = 0; i < scene->collision_rules.count; i++)
        update.is_source[scene->collision_rules.items[i].source_type] = true;
    if (list_entities(&update)) {
        for (int32_t i = 0; i < update.entities.count; i++)
            take_turn(&update, update.entities.items[i]);
    } else {
        command_fail_memory();
    }
    ARRAY_FREE(&update.entities);
    ARRAY_FREE(&update.reaches);
    tree_free(&update.tree);
}
