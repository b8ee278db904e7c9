#include "commands/graphics/levels/map_colliders.h"

#include "core/collision/planar/outline.h"
#include "tumble/physics.h"

// A snapshot can bring a freed shape back, and it must then be known again. So many are remembered for each chunk.
enum { RETIRED_LIMIT = 1024 };

static const float THINNEST = 0.0011f; // metres; a shape must have 0.001
static const float DENSITY = 10;

static bool is_live(int32_t handle) {
    return handle_find(handle).object != NULL;
}

static PhysicsWorld *world_of(int32_t body) {
    return handle_find(body).object;
}

// 0 for one that has no area, or after command_fail.
static int32_t add_polygon(int32_t body, const MapPieces *list, const MapPiece *piece, bool *has_failed) {
    int32_t count = piece->points.count, shape = 0;
    Vec2 *points = memory_duplicate(list->points.items + piece->points.first, (size_t)count * sizeof *points);
    for (int32_t i = 0; points && i < count; i++)
        points[i] =
            vec2(points[i].x / world_of(body)->pixels_per_metre, points[i].y / world_of(body)->pixels_per_metre);
    Shape trial;
    OutlineError error = points ? outline_make_polygon(&trial, points, count).error : OUTLINE_NO_MEMORY;
    memory_free(points);
    if (error == OUTLINE_COLLINEAR || error == OUTLINE_TOO_FEW_POINTS)
        return 0;
    if (error == OUTLINE_OK)
        shape_release(&trial);
    if (error == OUTLINE_CROSSES)
        command_fail("the polygon near %g, %g of the map crosses or touches itself; mend it in Tiled%s",
                     (double)piece->low.x, (double)piece->low.y, piece->tile ? "'s collision editor" : "");
    int32_t geometry = error == OUTLINE_CROSSES ? 0 : CreatePhysicsGeometry(), added = 0;
    for (const Vec2 *point = list->points.items + piece->points.first; geometry && added < count; point++, added++)
        if (AddPhysicsVertex(geometry, point->x, point->y, 0, 0) != added)
            break;
    if (added == count && !command_has_failed())
        shape = PhysicsBodyPolygon(body, geometry, DENSITY);
    if (geometry)
        FreePhysicsGeometry(geometry);
    *has_failed = !shape;
    return shape;
}

// A piece that is a run of lines makes a shape for each, so `part` says which. 0 if it is too thin to count.
static int32_t add_part(int32_t body, const MapPieces *list, const MapPiece *piece, int32_t part, bool *has_failed) {
    float thinnest = THINNEST * world_of(body)->pixels_per_metre;
    Vec2 size = vec2_sub(piece->high, piece->low), middle = vec2_scale(vec2_add(piece->low, piece->high), 0.5f);
    int32_t shape = 0;
    if (piece->kind == PIECE_POLYGON)
        return add_polygon(body, list, piece, has_failed);
    if (piece->kind == PIECE_LINES) {
        const Vec2 *ends = list->points.items + piece->points.first + part;
        if (vec2_distance(ends[0], ends[1]) < thinnest)
            return 0;
        shape = PhysicsBodyEdge(body, ends[0].x, ends[0].y, ends[1].x, ends[1].y);
    } else {
        if (size.x < thinnest || size.y < thinnest)
            return 0;
        shape = piece->kind == PIECE_RECT ? PhysicsBodyRect(body, size.x, size.y, DENSITY)
                                          : PhysicsBodyCircle(body, size.x, DENSITY);
        if (shape)
            PhysicsShapeOffset(shape, middle.x, middle.y, 0, 0, 0, 0);
    }
    *has_failed = !shape;
    return shape;
}

static void apply_style(int32_t shape, const MapPiece *piece) {
    if (*piece->name)
        PhysicsShapeName(shape, piece->name);
    if (piece->is_one_way)
        PhysicsShapeOneWay(shape, true);
    if (piece->is_sensor)
        PhysicsShapeSensor(shape, true);
}

static void free_shapes_from(MapShapes *shapes, int32_t first) {
    for (; shapes->count > first; shapes->count--)
        if (is_live(shapes->items[shapes->count - 1].shape))
            FreePhysicsShape(shapes->items[shapes->count - 1].shape);
}

// Appends a shape for each piece that has none, and enters the pieces in `wanted`. `present` has those that have.
static bool add_missing(int32_t body, const MapPieces *list, const KeyMap *present, KeyMap *wanted, MapShapes *shapes) {
    bool has_failed = list->has_failed && !command_fail_memory();
    for (int32_t i = 0; i < list->pieces.count && !has_failed; i++) {
        const MapPiece *piece = &list->pieces.items[i];
        uint64_t hash = map_piece_hash(list, piece);
        for (int32_t part = 0; part < (piece->kind == PIECE_LINES ? piece->points.count - 1 : 1) && !has_failed;
             part++, hash++) {
            bool is_there = key_map_has(present, hash) || key_map_has(wanted, hash);
            if (!key_map_set(wanted, hash, 1) || !ARRAY_RESERVE(shapes, shapes->count + 1))
                return command_fail_memory();
            int32_t shape = is_there ? 0 : add_part(body, list, piece, part, &has_failed);
            if (!shape)
                continue;
            ARRAY_PUSH_RESERVED(shapes, (MapShape){hash, shape, world_of(body)->snapshot_count});
            apply_style(shape, piece);
            has_failed = command_has_failed();
        }
    }
    return !has_failed;
}

static void drop_unwanted(int32_t body, const KeyMap *wanted, MapShapes *shapes) {
    int32_t kept = 0, retired = 0;
    for (int32_t i = 0; i < shapes->count; i++) {
        if (is_live(shapes->items[i].shape) && !key_map_has(wanted, shapes->items[i].hash))
            FreePhysicsShape(shapes->items[i].shape);
    }
    for (int32_t i = 0; i < shapes->count; i++) {
        MapShape shape = shapes->items[i];
        if (is_live(shape.shape) ||
            (shape.snapshot_count < world_of(body)->snapshot_count && retired++ < RETIRED_LIMIT))
            shapes->items[kept++] = shape;
    }
    shapes->count = kept;
}

// Shapes that are still right stay, so that whatever stands on them is not disturbed.
static bool match_shapes(int32_t body, const MapPieces *list, MapShapes *shapes) {
    KeyMap present = {0}, wanted = {0};
    int32_t old_count = shapes->count;
    bool went_well = true;
    for (int32_t i = 0; i < old_count && went_well; i++)
        went_well = !is_live(shapes->items[i].shape) || key_map_set(&present, shapes->items[i].hash, 1) ||
                    command_fail_memory();
    went_well = went_well && add_missing(body, list, &present, &wanted, shapes);
    if (went_well)
        drop_unwanted(body, &wanted, shapes);
    else
        free_shapes_from(shapes, old_count);
    key_map_free(&present);
    key_map_free(&wanted);
    return went_well;
}

static bool follow_chunk(MapBinding *binding, const TileMap *map, int32_t chunk, MapPieces *list) {
    if (!binding->has_layer[map->chunks.items[chunk].layer])
        return true;
    while (binding->chunks.count <= chunk)
        if (!ARRAY_PUSH(&binding->chunks, (MapShapes){0}))
            return command_fail_memory();
    map_pieces_of_chunk(list, map, &map->chunks.items[chunk]);
    return match_shapes(binding->body, list, &binding->chunks.items[chunk]);
}

static void free_binding(MapBinding *binding) {
    for (int32_t i = 0; i < binding->chunks.count; i++)
        ARRAY_FREE(&binding->chunks.items[i]);
    ARRAY_FREE(&binding->chunks);
}

// A game that restarts its level makes a new body each time.
static void drop_freed_bodies(LoadedMap *loaded) {
    int32_t kept = 0;
    for (int32_t i = 0; i < loaded->bindings.count; i++) {
        if (is_live(loaded->bindings.items[i].body))
            loaded->bindings.items[kept++] = loaded->bindings.items[i];
        else
            free_binding(&loaded->bindings.items[i]);
    }
    loaded->bindings.count = kept;
}

bool map_bind(LoadedMap *loaded, Ref body, const char *layer_name) {
    const TileMap *map = &loaded->map;
    MapBinding binding = {.body = body_of(body)->handle};
    MapPieces list = {0};
    MapShapes of_objects = {0};
    KeyMap made = {0};
    drop_freed_bodies(loaded);
    bool went_well = ARRAY_RESERVE(&loaded->bindings, loaded->bindings.count + 1) || command_fail_memory();
    for (int32_t i = 0; i < map->layers.count && went_well; i++) {
        binding.has_layer[i] =
            *layer_name ? map_layer_is_within(map, i, layer_name) : map->layers.items[i].kind == MAP_TILE_LAYER;
        if (!binding.has_layer[i])
            continue;
        map_pieces_of_objects(&list, map, &map->layers.items[i]);
        went_well = add_missing(binding.body, &list, &(KeyMap){0}, &made, &of_objects);
    }
    for (int32_t i = 0; i < map->chunks.count && went_well; i++)
        went_well = follow_chunk(&binding, map, i, &list);
    if (went_well) {
        ARRAY_PUSH_RESERVED(&loaded->bindings, binding);
    } else {
        for (int32_t i = 0; i < binding.chunks.count; i++)
            free_shapes_from(&binding.chunks.items[i], 0);
        free_shapes_from(&of_objects, 0);
        free_binding(&binding);
    }
    key_map_free(&made);
    ARRAY_FREE(&of_objects);
    map_pieces_free(&list);
    return went_well;
}

bool map_follow_chunk(LoadedMap *loaded, int32_t chunk) {
    MapPieces list = {0};
    bool went_well = true;
    for (int32_t i = 0; i < loaded->bindings.count && went_well; i++)
        if (is_live(loaded->bindings.items[i].body))
            went_well = follow_chunk(&loaded->bindings.items[i], &loaded->map, chunk, &list);
    map_pieces_free(&list);
    return went_well;
}

void map_free_bindings(LoadedMap *loaded) {
    for (int32_t i = 0; i < loaded->bindings.count; i++)
        free_binding(&loaded->bindings.items[i]);
    ARRAY_FREE(&loaded->bindings);
}
