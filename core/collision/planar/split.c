// Splitting a simple polygon into convex pieces. Ears are clipped (Meisters), the shortest cut first so that slivers are
// rare, and then every cut is undone that leaves a convex piece (Hertel and Mehlhorn).
#include "core/collision/planar/outline.h"

// One side of an edge or cut, in the ring of its piece. The polygon's edges come first, then the cuts' sides in pairs.
typedef struct {
    int32_t from, next, previous;
    float ear_cut; // the length of the cut that would clip the corner at `from`, or FLT_MAX if it is no ear
    bool is_used;  // listed already, or part of a cut that was undone
} Side;

typedef struct {
    const Vec2 *points;
    Side *sides;
    int32_t count;
} Splitter;

static Vec2 start_of(const Splitter *splitter, int32_t side) {
    return splitter->points[splitter->sides[side].from];
}

static void join(Splitter *splitter, int32_t side, int32_t next) {
    splitter->sides[side].next = next;
    splitter->sides[next].previous = side;
}

static void rate_ear(Splitter *splitter, int32_t index) {
    Side *side = &splitter->sides[index];
    Vec2 a = start_of(splitter, side->previous), b = start_of(splitter, index), c = start_of(splitter, side->next);
    side->ear_cut = FLT_MAX;
    if (vec2_orientation(a, b, c) <= 0)
        return;
    for (int32_t other = splitter->sides[side->next].next; other != side->previous;
         other = splitter->sides[other].next) {
        Vec2 point = start_of(splitter, other);
        if (vec2_orientation(c, a, point) >= 0 && vec2_orientation(a, b, point) >= 0 &&
            vec2_orientation(b, c, point) >= 0)
            return;
    }
    side->ear_cut = vec2_distance(a, c);
}

static int32_t best_ear(const Splitter *splitter, int32_t ring) {
    int32_t best = ring;
    for (int32_t side = splitter->sides[ring].next; side != ring; side = splitter->sides[side].next)
        if (splitter->sides[side].ear_cut < splitter->sides[best].ear_cut)
            best = side;
    return best;
}

// Returns the new side of the ring that remains.
static int32_t clip_ear(Splitter *splitter, int32_t ear) {
    Side *sides = splitter->sides;
    int32_t first = sides[ear].previous, before = sides[first].previous, after = sides[ear].next;
    int32_t inner = splitter->count++, outer = splitter->count++;
    sides[inner].from = sides[after].from;
    sides[outer].from = sides[first].from;
    join(splitter, ear, inner);
    join(splitter, inner, first);
    join(splitter, before, outer);
    join(splitter, outer, after);
    rate_ear(splitter, outer);
    rate_ear(splitter, after);
    return outer;
}

// False only for an outline so thin that rounding hides its ears.
static bool triangulate(Splitter *splitter, int32_t corner_count) {
    for (int32_t side = 0; side < corner_count; side++)
        rate_ear(splitter, side);
    for (int32_t ring = 0; corner_count > 3; corner_count--) {
        int32_t ear = best_ear(splitter, ring);
        if (splitter->sides[ear].ear_cut == FLT_MAX)
            return false;
        ring = clip_ear(splitter, ear);
    }
    return true;
}

static int32_t ring_size(const Splitter *splitter, int32_t ring) {
    int32_t size = 1;
    for (int32_t side = splitter->sides[ring].next; side != ring; side = splitter->sides[side].next)
        size++;
    return size;
}

// Whether the corner where `side` starts is still convex without the cut.
static bool stays_convex(const Splitter *splitter, int32_t side, int32_t twin) {
    const Side *sides = splitter->sides;
    return vec2_orientation(start_of(splitter, sides[side].previous), start_of(splitter, side),
                            start_of(splitter, sides[sides[twin].next].next)) >= 0;
}

static void undo_needless_cuts(Splitter *splitter, int32_t edge_count) {
    Side *sides = splitter->sides;
    for (int32_t side = splitter->count - 2; side >= edge_count; side -= 2) {
        int32_t twin = side + 1;
        if (!stays_convex(splitter, side, twin) || !stays_convex(splitter, twin, side) ||
            ring_size(splitter, side) + ring_size(splitter, twin) - 2 > PIECE_MAX_POINTS)
            continue;
        join(splitter, sides[side].previous, sides[twin].next);
        join(splitter, sides[twin].previous, sides[side].next);
        sides[side].is_used = sides[twin].is_used = true;
    }
}

static void list_pieces(Splitter *splitter, Outline *outline) {
    for (int32_t ring = 0; ring < splitter->count; ring++) {
        if (splitter->sides[ring].is_used)
            continue;
        ARRAY_PUSH_RESERVED(&outline->starts, outline->corners.count);
        for (Side *side = &splitter->sides[ring]; !side->is_used; side = &splitter->sides[side->next]) {
            side->is_used = true;
            ARRAY_PUSH_RESERVED(&outline->corners, side->from);
        }
    }
    outline->piece_count = outline->starts.count;
    ARRAY_PUSH_RESERVED(&outline->starts, outline->corners.count);
}

OutlineError outline_split(Outline *outline) {
    int32_t count = outline->count;
    if (!ARRAY_RESERVE(&outline->corners, 3 * count) || !ARRAY_RESERVE(&outline->starts, count))
        return OUTLINE_NO_MEMORY;
    Splitter splitter = {outline->points, memory_allocate_items(3 * (size_t)count, sizeof(Side)), count};
    if (!splitter.sides)
        return OUTLINE_NO_MEMORY;
    for (int32_t i = 0; i < count; i++)
        splitter.sides[i] =
            (Side){.from = i, .next = outline_next(outline, i), .previous = outline_previous(outline, i)};
    bool is_split = triangulate(&splitter, count);
    if (is_split) {
        undo_needless_cuts(&splitter, count);
        list_pieces(&splitter, outline);
    }
    memory_free(splitter.sides);
    return is_split ? OUTLINE_OK : OUTLINE_COLLINEAR;
}
