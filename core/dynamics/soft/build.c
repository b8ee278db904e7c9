// Makes softs. Each is drafted beyond the ends of the world's arrays, and counts only once all of it is there.
#include "core/base/elementary.h"
#include "core/collision/planar/outline.h"
#include "core/dynamics/internal.h"
#include "core/dynamics/soft/soft.h"
#include "core/dynamics/soft/tuning.h"

typedef struct {
    World *world;
    Soft soft;
    Particle *particles;
    SoftLink *links;
    SoftFace *faces;
} SoftDraft;

static SoftError begin_draft(SoftDraft *draft, World *world, SoftKind kind, int64_t particles, int64_t faces) {
    if (world->soft_order.count == WORLD_SOFT_LIMIT)
        return SOFT_TOO_MANY_SOFTS;
    if (particles > SOFT_PARTICLE_LIMIT || faces > SOFT_FACE_LIMIT)
        return SOFT_TOO_LARGE;
    if (world->particles.count - world->freed_particles + particles > WORLD_PARTICLE_LIMIT ||
        world->soft_faces.count - world->freed_soft_faces + faces > WORLD_SOFT_FACE_LIMIT)
        return SOFT_WORLD_FULL;
    int32_t id_limit = world->softs.count + 1;
    if (!ARRAY_RESERVE(&world->softs, id_limit) || !id_set_reserve(&world->soft_ids, id_limit) ||
        !tree_reserve(&world->soft_tree, world->soft_order.count + 1, id_limit) ||
        !ARRAY_RESERVE(&world->soft_order, world->soft_order.count + 1) ||
        !ARRAY_RESERVE(&world->particles, world->particles.count + particles + 1) ||
        !ARRAY_RESERVE(&world->soft_links, world->soft_links.count + (faces > 0 ? 3 * faces : particles) + 1) ||
        !ARRAY_RESERVE(&world->soft_faces, world->soft_faces.count + faces + 1))
        return SOFT_NO_MEMORY;
    bool is_body = kind == SOFT_BODY;
    *draft = (SoftDraft){world,
                         {.alive = true,
                          .kind = kind,
                          .particles = {world->particles.count, (int32_t)particles},
                          .links.first = world->soft_links.count,
                          .faces.first = world->soft_faces.count,
                          .stretch = is_body              ? SOFT_BODY_STRETCH
                                     : kind == SOFT_CLOTH ? CLOTH_STRETCH
                                                          : 1,
                          .bend = is_body ? SOFT_BODY_BEND : 0,
                          .pressure = 1,
                          .friction = SOFT_FRICTION,
                          .filter = FILTER_DEFAULT,
                          .rotation = QUAT_IDENTITY},
                         world->particles.items + world->particles.count,
                         world->soft_links.items + world->soft_links.count,
                         world->soft_faces.items + world->soft_faces.count};
    return SOFT_OK;
}

static void place_particle(SoftDraft *draft, int32_t index, Vec3 position, Vec3 rest) {
    draft->particles[index] = (Particle){.position = position,
                                         .rest = rest,
                                         .previous = position,
                                         .settled = position,
                                         .pin_body = NO_ID,
                                         .ignored_body = NO_ID};
}

static int32_t add_link(SoftDraft *draft, int32_t a, int32_t b) {
    float length = max_float(vec3_distance(draft->particles[a].rest, draft->particles[b].rest), SOFT_LEAST_LINK);
    draft->links[draft->soft.links.count] = (SoftLink){{a, b}, length, false};
    return draft->soft.links.count++;
}

// A line of links, which gives each particle half of the length on either side as its share of the mass.
static void link_in_turn(SoftDraft *draft, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const SoftLink *link = &draft->links[add_link(draft, i, (i + 1) % draft->soft.particles.count)];
        draft->particles[link->ends[0]].mass += link->length;
        draft->particles[link->ends[1]].mass += link->length;
    }
}

// Turns the particles' shares into masses. None is much lighter than the rest, since it would be the weak point.
static void share_mass(SoftDraft *draft, float mass) {
    int32_t count = draft->soft.particles.count;
    double total = 0, raised = 0;
    for (int32_t i = 0; i < count; i++)
        total += (double)draft->particles[i].mass;
    for (int32_t i = 0; i < count; i++) {
        draft->particles[i].mass = max_float(draft->particles[i].mass, LEAST_MASS_SHARE * (float)(total / count));
        raised += (double)draft->particles[i].mass;
    }
    for (int32_t i = 0; i < count; i++)
        draft->particles[i].mass = (float)((double)mass * (double)draft->particles[i].mass / raised);
}

static SoftError commit(SoftDraft *draft, float mass, int32_t *id) {
    World *world = draft->world;
    Soft *soft = &draft->soft;
    soft_measure(world, soft);
    if (!(vec3_greatest(bounds_size(soft->bounds)) <= SOFT_GREATEST_SIZE) ||
        vec3_greatest(vec3_max(vec3_abs(soft->bounds.min), vec3_abs(soft->bounds.max))) > SOFT_GREATEST_COORDINATE)
        return SOFT_OUT_OF_RANGE;
    double length = 0;
    for (int32_t i = 0; i < soft->links.count; i++)
        length += (double)draft->links[i].length;
    if (soft->kind != SOFT_ROPE) {
        if (vec3_greatest(bounds_size(soft->bounds)) < SOFT_LEAST_SIZE / 2)
            return SOFT_DEGENERATE;
        soft->radius = min_float(SKIN_SHARE * (float)(length / soft->links.count), GREATEST_SKIN);
    }
    share_mass(draft, mass);
    *id = id_set_lowest_absent(&world->soft_ids);
    id_set_add(&world->soft_ids, *id);
    world_has_room(world, tree_insert(&world->soft_tree, *id, soft_tree_box(soft)));
    world->softs.count = max_int(world->softs.count, *id + 1);
    world->particles.count += soft->particles.count;
    world->soft_links.count += soft->links.count;
    world->soft_faces.count += soft->faces.count;
    soft->serial = ++world->last_serial;
    *world_soft(world, *id) = *soft;
    ARRAY_PUSH_RESERVED(&world->soft_order, *id);
    soft_wake(world, *id);
    return SOFT_OK;
}

// At right angles to the span, and as near to gravity as that allows.
static Vec3 sagging_direction(const World *world, Vec3 along) {
    Vec3 down = vec3_normalize(world->gravity);
    down = vec3_add_scaled(down, along, -vec3_dot(down, along));
    if (vec3_length(down) > 1e-3f)
        return vec3_normalize(down);
    return world->planar ? vec3(-along.y, along.x, 0) : vec3_perpendicular(along);
}

// The angle at each link of a circular arc of equal links, whose ends are `span` links apart.
static double arc_turn(int32_t links, double span) {
    double low = 0, high = 2 * PI_DOUBLE / links;
    for (int32_t i = 0; i < 50; i++) {
        double turn = (low + high) / 2;
        *(exact_sincos(links * turn / 2).sine > span * exact_sincos(turn / 2).sine ? &low : &high) = turn;
    }
    return low;
}

SoftError soft_create_rope(World *world, Vec3 from, Vec3 to, float length, float radius, float mass, int32_t *id) {
    int32_t links =
        (int32_t)clamp_float(ceilf(length / (ROPE_LINK_RADII * radius) - 1e-3f), ROPE_LEAST_LINKS, ROPE_MOST_LINKS);
    SoftDraft draft;
    SoftError error =
        length > SOFT_GREATEST_SIZE ? SOFT_OUT_OF_RANGE : begin_draft(&draft, world, SOFT_ROPE, links + 1, 0);
    if (error)
        return error;
    float span = vec3_distance(from, to), link = length / (float)links;
    Vec3 along = span > SOFT_LEAST_LINK ? vec3_scale(vec3_sub(to, from), 1 / span) : vec3(1, 0, 0);
    Vec3 down = sagging_direction(world, along);
    double turn = length > span ? arc_turn(links, (double)span / (double)link) : 0, ahead = 0, below = 0;
    for (int32_t i = 0; i <= links; i++) {
        Vec3 position = length > span ? vec3_add_scaled(vec3_add_scaled(from, along, (float)ahead), down, (float)below)
                                      : vec3_lerp(from, to, (float)i / (float)links);
        place_particle(&draft, i, i == links ? to : position, vec3((float)i * link, 0, 0));
        SineCosine heading = exact_sincos(((links - 1) / 2.0 - i) * turn);
        ahead += (double)link * heading.cosine;
        below += (double)link * heading.sine;
    }
    link_in_turn(&draft, links);
    draft.soft.radius = radius;
    return commit(&draft, mass, id);
}

static float triangle_area(Vec3 a, Vec3 b, Vec3 c) {
    return vec3_length(vec3_cross(vec3_sub(b, a), vec3_sub(c, a))) / 2;
}

bool soft_keeps_triangle(Vec3 a, Vec3 b, Vec3 c) {
    return triangle_area(a, b, c) > SOFT_LEAST_LINK * SOFT_LEAST_LINK;
}

// `known` gives each pair of particles its link plus 1.
static bool add_face(SoftDraft *draft, KeyMap *known, int32_t a, int32_t b, int32_t c) {
    SoftFace *face = &draft->faces[draft->soft.faces.count++];
    *face = (SoftFace){.corners = {a, b, c}};
    float area = triangle_area(draft->particles[a].rest, draft->particles[b].rest, draft->particles[c].rest);
    for (int32_t side = 0; side < 3; side++) {
        int32_t from = face->corners[side], to = face->corners[(side + 1) % 3];
        int32_t link = key_map_get(known, pair_key(from, to)) - 1;
        face->links[side] = link >= 0 ? link : add_link(draft, from, to);
        if (link < 0 && !key_map_set(known, pair_key(from, to), face->links[side] + 1))
            return false;
        draft->particles[from].mass += area;
    }
    return true;
}

SoftError soft_create_sheet(World *world, Vec3 center, float width, float depth, int32_t columns, int32_t rows,
                            float mass, int32_t *id) {
    SoftDraft draft;
    SoftError error =
        begin_draft(&draft, world, SOFT_CLOTH, (int64_t)columns * rows, 2 * (int64_t)(columns - 1) * (rows - 1));
    if (error)
        return error;
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < columns; column++) {
            Vec3 rest = {width * ((float)column / (float)(columns - 1) - 0.5f), 0,
                         depth * ((float)row / (float)(rows - 1) - 0.5f)};
            place_particle(&draft, row * columns + column, vec3_add(center, rest), rest);
        }
    }
    KeyMap known = {0};
    bool has_room = true;
    for (int32_t row = 0; row + 1 < rows; row++) {
        for (int32_t column = 0; has_room && column + 1 < columns; column++) {
            int32_t a = row * columns + column, b = a + columns;
            // The diagonals alternate, so that it folds alike both ways. Faces look up.
            has_room = (row + column) % 2
                           ? add_face(&draft, &known, a, b, a + 1) && add_face(&draft, &known, a + 1, b, b + 1)
                           : add_face(&draft, &known, a, b, b + 1) && add_face(&draft, &known, a, b + 1, a + 1);
        }
    }
    key_map_free(&known);
    return has_room ? commit(&draft, mass, id) : SOFT_NO_MEMORY;
}

static void flip_face(SoftFace *face) {
    *face = (SoftFace){{face->corners[0], face->corners[2], face->corners[1]},
                       {face->links[2], face->links[1], face->links[0]},
                       false};
}

static bool runs_from(const SoftFace *face, int32_t link, int32_t corner) {
    for (int32_t side = 0; side < 3; side++)
        if (face->links[side] == link)
            return face->corners[side] == corner;
    return false;
}

typedef struct {
    int32_t *link_faces; // two for each link, plus 1
    int32_t *queue;
    bool *is_reached;
} Winding;

// Winds all the faces that can be reached from one as it is wound, and then so that they enclose a positive volume.
static void wind_part(SoftDraft *draft, const Winding *winding, int32_t first) {
    int32_t count = 0;
    double volume = 0;
    winding->queue[count++] = first;
    winding->is_reached[first] = true;
    Vec3 apex = draft->particles[draft->faces[first].corners[0]].rest;
    for (int32_t next = 0; next < count; next++) {
        const SoftFace *face = &draft->faces[winding->queue[next]];
        Vec3 arms[3];
        for (int32_t i = 0; i < 6; i++) {
            int32_t side = i / 2, other = winding->link_faces[2 * face->links[side] + i % 2] - 1;
            arms[side] = vec3_sub(draft->particles[face->corners[side]].rest, apex);
            if (other < 0 || winding->is_reached[other])
                continue;
            if (runs_from(&draft->faces[other], face->links[side], face->corners[side]))
                flip_face(&draft->faces[other]);
            winding->is_reached[other] = true;
            winding->queue[count++] = other;
        }
        volume += (double)vec3_dot(arms[0], vec3_cross(arms[1], arms[2]));
    }
    for (int32_t i = 0; volume < 0 && i < count; i++)
        flip_face(&draft->faces[winding->queue[i]]);
}

static bool wind_faces(SoftDraft *draft) {
    size_t faces = (size_t)draft->soft.faces.count;
    Winding winding = {memory_allocate_items(2 * (size_t)draft->soft.links.count, sizeof(int32_t)),
                       memory_allocate_items(faces, sizeof(int32_t)), memory_allocate_items(faces, sizeof(bool))};
    bool has_room = winding.link_faces && winding.queue && winding.is_reached;
    for (int32_t i = 0; has_room && i < 3 * draft->soft.faces.count; i++) {
        int32_t *pair = &winding.link_faces[2 * draft->faces[i / 3].links[i % 3]];
        pair[pair[0] != 0] = i / 3 + 1;
    }
    for (int32_t i = 0; has_room && i < draft->soft.faces.count; i++)
        if (!winding.is_reached[i])
            wind_part(draft, &winding, i);
    memory_free(winding.link_faces);
    memory_free(winding.queue);
    memory_free(winding.is_reached);
    return has_room;
}

static bool is_too_wide(const Vec3 *points, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (!(vec3_distance(points[i], points[0]) <= 2 * SOFT_GREATEST_SIZE))
            return true;
    return false;
}

SoftError soft_create_surface(World *world, SoftKind kind, TriangleList triangles, float mass, int32_t *id) {
    SoftDraft draft;
    SoftError error = begin_draft(&draft, world, kind, triangles.vertex_count, triangles.triangle_count);
    if (error || is_too_wide(triangles.vertices, triangles.vertex_count))
        return error ? error : SOFT_OUT_OF_RANGE;
    const Vec3 *vertices = triangles.vertices;
    for (int32_t i = 0; i < triangles.vertex_count; i++)
        place_particle(&draft, i, vertices[i], vec3_sub(vertices[i], vertices[0]));
    KeyMap known = {0};
    bool has_room = true;
    for (int32_t i = 0; has_room && i < triangles.triangle_count; i++) {
        const int32_t *corners = &triangles.indices[3 * i];
        if (soft_keeps_triangle(vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]))
            has_room = add_face(&draft, &known, corners[0], corners[1], corners[2]);
    }
    key_map_free(&known);
    if (has_room && draft.soft.faces.count == 0)
        return SOFT_DEGENERATE;
    return has_room && wind_faces(&draft) ? commit(&draft, mass, id) : SOFT_NO_MEMORY;
}

static SoftError check_outline(const SoftDraft *draft) {
    int32_t count = draft->soft.particles.count;
    Vec2 *points = memory_allocate_items((size_t)count, sizeof *points);
    if (!points)
        return SOFT_NO_MEMORY;
    for (int32_t i = 0; i < count; i++)
        points[i] = vec2_from_vec3(draft->particles[i].rest);
    Shape polygon;
    OutlineError error = outline_make_polygon(&polygon, points, count).error;
    memory_free(points);
    switch (error) {
    case OUTLINE_OK: shape_release(&polygon); return SOFT_OK;
    case OUTLINE_NO_MEMORY: return SOFT_NO_MEMORY;
    case OUTLINE_TOO_MANY_POINTS: return SOFT_TOO_LARGE;
    case OUTLINE_CROSSES: return SOFT_OUTLINE_CROSSES;
    default: return SOFT_DEGENERATE;
    }
}

SoftError soft_create_outline(World *world, const Vec3 *points, int32_t count, float mass, int32_t *id) {
    SoftDraft draft;
    SoftError error = begin_draft(&draft, world, SOFT_BODY, count, 0);
    if (error || is_too_wide(points, count))
        return error ? error : SOFT_OUT_OF_RANGE;
    for (int32_t i = 0; i < count; i++)
        place_particle(&draft, i, points[i], vec3_sub(points[i], points[0]));
    error = check_outline(&draft);
    if (error)
        return error;
    link_in_turn(&draft, count);
    return commit(&draft, mass, id);
}
