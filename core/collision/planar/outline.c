// Making polygons and chains. A caller's points are tidied first; a file's are used as they are, so that they give the
// same shape again. Both then pass the same checks.
#include "core/collision/planar/outline.h"

#include <string.h>

#include "core/collision/planar/planar.h"

static void destroy_outline(ShapeData *data) {
    Outline *outline = (Outline *)data;
    ARRAY_FREE(&outline->corners);
    ARRAY_FREE(&outline->starts);
    tree_free(&outline->tree);
}

static bool allocate_outline(Shape *shape, int32_t count, bool is_closed) {
    Outline *outline = shape_data_allocate(sizeof(Outline) + 2 * (size_t)count * sizeof(Vec2));
    if (!outline)
        return false;
    outline->data.destroy = destroy_outline;
    outline->points = (Vec2 *)(outline + 1);
    outline->normals = outline->points + count;
    outline->count = count;
    outline->is_closed = is_closed;
    shape->outline = outline;
    return true;
}

static bool all_in_range(const Vec2 *points, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (!(fabsf(points[i].x) <= SHAPE_MAX_COORDINATE && fabsf(points[i].y) <= SHAPE_MAX_COORDINATE))
            return false;
    return true;
}

static bool are_welded(Vec2 a, Vec2 b) {
    return vec2_distance(a, b) < OUTLINE_WELD_DISTANCE;
}

static bool is_collinear(const Outline *outline) {
    Vec2 first = outline->points[0], farthest = first;
    for (int32_t i = 1; i < outline->count; i++)
        if (vec2_distance(first, outline->points[i]) > vec2_distance(first, farthest))
            farthest = outline->points[i];
    double limit = (double)(OUTLINE_WELD_DISTANCE * vec2_distance(first, farthest));
    for (int32_t i = 1; i < outline->count; i++)
        if (fabs(vec2_orientation(first, farthest, outline->points[i])) > limit)
            return false;
    return true;
}

static bool straddles(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    double first = vec2_orientation(a, b, c), second = vec2_orientation(a, b, d);
    return (first <= 0 && second >= 0) || (first >= 0 && second <= 0);
}

static bool doubles_back(Vec2 from, Vec2 corner, Vec2 to) {
    return vec2_orientation(from, corner, to) == 0 && vec2_dot(vec2_sub(corner, from), vec2_sub(to, corner)) < 0;
}

// For edges whose boxes overlap, which settles the case of edges on one line.
static bool edges_meet(const Outline *outline, int32_t first, int32_t second) {
    const Vec2 *points = outline->points;
    int32_t first_end = outline_next(outline, first), second_end = outline_next(outline, second);
    if (first_end == second)
        return doubles_back(points[first], points[second], points[second_end]);
    if (second_end == first)
        return doubles_back(points[second], points[first], points[first_end]);
    return straddles(points[first], points[first_end], points[second], points[second_end]) &&
           straddles(points[second], points[second_end], points[first], points[first_end]);
}

static Bounds edge_bounds(const Outline *outline, int32_t edge) {
    Vec3 from = vec2_to_vec3(outline->points[edge]);
    return bounds_include((Bounds){from, from}, vec2_to_vec3(outline->points[outline_next(outline, edge)]));
}

static Bounds polygon_piece_bounds(const Outline *outline, int32_t piece) {
    Bounds box = BOUNDS_EMPTY;
    for (int32_t i = outline->starts.items[piece]; i < outline->starts.items[piece + 1]; i++)
        box = bounds_include(box, vec2_to_vec3(outline->points[outline->corners.items[i]]));
    return box;
}

static bool build_tree(Outline *outline, Bounds (*bounds_of)(const Outline *, int32_t)) {
    Bounds *boxes = memory_allocate_items((size_t)outline->piece_count, sizeof *boxes);
    if (!boxes)
        return false;
    for (int32_t i = 0; i < outline->piece_count; i++)
        boxes[i] = bounds_of(outline, i);
    tree_free(&outline->tree);
    bool built = tree_build(&outline->tree, boxes, outline->piece_count);
    memory_free(boxes);
    outline->bounds = tree_bounds(&outline->tree);
    return built;
}

// Leaves a tree of the edges. Of several crossings it names the first.
static OutlineResult check_simple(Outline *outline) {
    if (outline->count < (outline->is_closed ? 3 : 2))
        return (OutlineResult){.error = OUTLINE_TOO_FEW_POINTS};
    if (outline->is_closed && is_collinear(outline))
        return (OutlineResult){.error = OUTLINE_COLLINEAR};
    outline->piece_count = outline_edge_count(outline);
    if (!build_tree(outline, edge_bounds))
        return (OutlineResult){.error = OUTLINE_NO_MEMORY};
    for (int32_t edge = 0; edge < outline->piece_count; edge++) {
        int32_t met = INT32_MAX;
        TreeQuery query;
        tree_query_begin(&query, &outline->tree, edge_bounds(outline, edge));
        for (int32_t other; (other = tree_query_next(&query)) != TREE_NONE;)
            if (other > edge && other < met && edges_meet(outline, edge, other))
                met = other;
        if (met != INT32_MAX)
            return (OutlineResult){OUTLINE_CROSSES,
                                   {{edge, outline_next(outline, edge)}, {met, outline_next(outline, met)}}};
    }
    return (OutlineResult){.error = OUTLINE_OK};
}

static void reverse_points(Outline *outline) {
    for (int32_t low = 0, high = outline->count - 1; low < high; low++, high--) {
        Vec2 point = outline->points[low];
        outline->points[low] = outline->points[high];
        outline->points[high] = point;
    }
}

// Checks the points and works out the rest. On failure the shape is released.
static OutlineResult finish(Shape *shape, bool is_reversed) {
    Outline *outline = shape->outline;
    OutlineResult result = check_simple(outline);
    bool is_polygon = shape->kind == SHAPE_POLYGON;
    if (!result.error && (is_polygon ? vec2_ring_area(outline->points, outline->count) < 0 : is_reversed))
        reverse_points(outline);
    if (!result.error && is_polygon)
        result.error = outline_split(outline);
    if (!result.error && (is_polygon || is_reversed) &&
        !build_tree(outline, is_polygon ? polygon_piece_bounds : edge_bounds))
        result.error = OUTLINE_NO_MEMORY;
    if (result.error) {
        shape_release(shape);
        return result;
    }
    for (int32_t i = 0; i < outline_edge_count(outline); i++) {
        Vec2 along = vec2_sub(outline->points[outline_next(outline, i)], outline->points[i]);
        outline->normals[i] = vec2_outward(vec2_normalize(along));
    }
    return result;
}

// Whether a corner lies on the way between its neighbours, to within the rounding of their coordinates.
static bool is_straight(Vec2 from, Vec2 corner, Vec2 to) {
    float rounding = 4e-7f * (vec2_length(from) + vec2_length(to));
    return vec2_dot(vec2_sub(corner, from), vec2_sub(to, corner)) > 0 &&
           fabs(vec2_orientation(from, corner, to)) <= (double)(rounding * vec2_distance(from, to));
}

// Lists the points worth keeping, and returns how many there are.
static int32_t choose_points(const Vec2 *points, int32_t count, bool is_closed, bool drops_straight, int32_t *kept) {
    int32_t last = -1;
    for (int32_t i = 0; i < count; i++) {
        if (last >= 0 && are_welded(points[kept[last]], points[i]))
            continue;
        if (drops_straight && last >= 1 && is_straight(points[kept[last - 1]], points[kept[last]], points[i]))
            last--;
        kept[++last] = i;
    }
    while (is_closed && last >= 1 && are_welded(points[kept[last]], points[kept[0]]))
        last--;
    if (drops_straight && last >= 3 && is_straight(points[kept[last - 1]], points[kept[last]], points[kept[0]]))
        last--;
    if (drops_straight && last >= 3 && is_straight(points[kept[last]], points[kept[0]], points[kept[1]]))
        memmove(kept, kept + 1, (size_t)last-- * sizeof *kept);
    return last + 1;
}

static int32_t point_limit(ShapeKind kind) {
    return kind == SHAPE_POLYGON ? POLYGON_MAX_POINTS : CHAIN_MAX_POINTS;
}

static OutlineResult make(Shape *shape, ShapeKind kind, const Vec2 *points, int32_t count, bool is_closed,
                          bool is_reversed) {
    if (count > point_limit(kind))
        return (OutlineResult){.error = OUTLINE_TOO_MANY_POINTS};
    if (!all_in_range(points, count))
        return (OutlineResult){.error = OUTLINE_OUT_OF_RANGE};
    int32_t *kept = memory_allocate_items((size_t)count, sizeof *kept);
    if (!kept)
        return (OutlineResult){.error = OUTLINE_NO_MEMORY};
    int32_t distinct = choose_points(points, count, is_closed, false, kept);
    count = choose_points(points, count, is_closed, kind == SHAPE_POLYGON, kept);
    Shape made = {.kind = kind};
    OutlineResult result = {.error = OUTLINE_NO_MEMORY};
    if (allocate_outline(&made, count, is_closed)) {
        for (int32_t i = 0; i < count; i++)
            made.outline->points[i] = points[kept[i]];
        result = finish(&made, is_reversed);
    }
    if (result.error == OUTLINE_TOO_FEW_POINTS && distinct >= 3)
        result.error = OUTLINE_COLLINEAR;
    for (int32_t i = 0; i < 4 && result.error == OUTLINE_CROSSES; i++)
        result.edges[i / 2][i % 2] = kept[result.edges[i / 2][i % 2]];
    memory_free(kept);
    if (!result.error)
        *shape = made;
    return result;
}

OutlineResult outline_make_polygon(Shape *shape, const Vec2 *points, int32_t count) {
    return make(shape, SHAPE_POLYGON, points, count, true, false);
}

OutlineResult outline_make_chain(Shape *shape, const Vec2 *points, int32_t count, bool is_loop, bool is_reversed) {
    return make(shape, SHAPE_CHAIN, points, count, is_loop, is_reversed);
}

// The words: 1 if it is closed or else 0, then each point's x and y.
bool planar_encode(const Shape *shape, IntArray *words) {
    const Outline *outline = shape->outline;
    return ARRAY_PUSH(words, outline->is_closed) && shape_words_append(words, outline->points, 2 * outline->count);
}

static bool has_usable_points(const Outline *outline) {
    if (!all_in_range(outline->points, outline->count))
        return false;
    for (int32_t i = 0; i < outline_edge_count(outline); i++)
        if (vec2_distance(outline->points[i], outline->points[outline_next(outline, i)]) < OUTLINE_WELD_DISTANCE / 2)
            return false;
    return true;
}

ShapeError planar_decode(Shape *shape, const int32_t *words, int32_t count) {
    if (count % 2 != 1 || count / 2 > point_limit(shape->kind) ||
        (words[0] != 1 && (words[0] != 0 || shape->kind == SHAPE_POLYGON)))
        return SHAPE_MALFORMED;
    Shape made = {.kind = shape->kind};
    if (!allocate_outline(&made, count / 2, words[0]))
        return SHAPE_NO_MEMORY;
    memcpy(made.outline->points, words + 1, (size_t)(count / 2) * sizeof(Vec2));
    if (!has_usable_points(made.outline)) {
        shape_release(&made);
        return SHAPE_MALFORMED;
    }
    OutlineError error = finish(&made, false).error;
    if (error)
        return error == OUTLINE_NO_MEMORY ? SHAPE_NO_MEMORY : SHAPE_MALFORMED;
    *shape = made;
    return SHAPE_OK;
}
