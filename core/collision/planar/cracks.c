#include "core/collision/planar/cracks.h"

// While there are more holes than this, the smallest are specks too.
enum { MOST_HOLES = 1024 };

// What a pixel holds. A clear one is CLEAR until a flood reaches it: from the border, or through a hole.
enum { CLEAR = 0, SOLID = 1, OUTSIDE = 2, TRACED = 3, SPECK = 4, HOLE = 5 };

static bool is_inside(Silhouette silhouette, int32_t x, int32_t y) {
    const uint8_t *pixel = pixel_at(silhouette, x, y);
    return pixel && *pixel != OUTSIDE && *pixel != HOLE;
}

// Gives a new value to a pixel and all the like ones that it reaches, never diagonally. `reached` lists them.
static bool flood(Silhouette silhouette, int32_t start, uint8_t value, IntArray *reached) {
    uint8_t old = silhouette.solid[start];
    silhouette.solid[start] = value;
    reached->count = 0;
    bool has_room = ARRAY_PUSH(reached, start);
    for (int32_t next = 0; has_room && next < reached->count; next++) {
        for (int32_t side = 0; has_room && side < 4; side++) {
            int32_t index = reached->items[next];
            uint8_t *pixel = pixel_at(silhouette, index % silhouette.width + (side == 0) - (side == 1),
                                      index / silhouette.width + (side == 2) - (side == 3));
            if (pixel && *pixel == old) {
                *pixel = value;
                has_room = ARRAY_PUSH(reached, (int32_t)(pixel - silhouette.solid));
            }
        }
    }
    return has_room;
}

static bool flood_from_border(Silhouette silhouette, int32_t x, int32_t y, IntArray *reached) {
    return *pixel_at(silhouette, x, y) != CLEAR || flood(silhouette, y * silhouette.width + x, OUTSIDE, reached);
}

// No flood goes diagonally, so no island's outline touches itself.
static bool mark_outside(Silhouette silhouette) {
    IntArray reached = {0};
    bool has_room = true;
    for (int32_t x = 0; x < silhouette.width && has_room; x++)
        has_room = flood_from_border(silhouette, x, 0, &reached) &&
                   flood_from_border(silhouette, x, silhouette.height - 1, &reached);
    for (int32_t y = 0; y < silhouette.height && has_room; y++)
        has_room = flood_from_border(silhouette, 0, y, &reached) &&
                   flood_from_border(silhouette, silhouette.width - 1, y, &reached);
    ARRAY_FREE(&reached);
    return has_room;
}

// Fills a hole's pixel that meets open space only at a corner, where outlines would touch. Returns whether it did.
static bool fill_pinch(Silhouette silhouette, int32_t x, int32_t y) {
    for (int32_t corner = 0; corner < 4 && *pixel_at(silhouette, x, y) == HOLE; corner++) {
        int32_t across = x + (corner & 1 ? 1 : -1), down = y + (corner & 2 ? 1 : -1);
        if (!is_inside(silhouette, across, down) && is_inside(silhouette, across, y) &&
            is_inside(silhouette, x, down)) {
            *pixel_at(silhouette, x, y) = SOLID;
            return true;
        }
    }
    return false;
}

static bool fill_pinches(Silhouette silhouette, IntArray *pending) {
    while (pending->count > 0) {
        int32_t index = pending->items[--pending->count];
        if (!fill_pinch(silhouette, index % silhouette.width, index / silhouette.width))
            continue;
        // A hole never reaches the border, so it has all four neighbours.
        const int32_t neighbours[] = {index - 1, index + 1, index - silhouette.width, index + silhouette.width};
        for (int32_t i = 0; i < 4; i++)
            if (!ARRAY_PUSH(pending, neighbours[i]))
                return false;
    }
    return true;
}

static int32_t count_at_least(const IntArray *areas, int32_t least) {
    int32_t count = 0;
    for (int32_t i = 0; i < areas->count; i++)
        count += areas->items[i] >= least;
    return count;
}

static bool mark_holes(Silhouette silhouette) {
    IntArray reached = {0}, starts = {0}, areas = {0};
    bool has_room = true;
    for (int32_t i = 0; has_room && i < silhouette.width * silhouette.height; i++)
        if (silhouette.solid[i] == CLEAR)
            has_room =
                flood(silhouette, i, SPECK, &reached) &&
                (reached.count < LEAST_HOLE_AREA || (ARRAY_PUSH(&starts, i) && ARRAY_PUSH(&areas, reached.count)));
    int32_t least = LEAST_HOLE_AREA;
    while (count_at_least(&areas, least) > MOST_HOLES)
        least *= 2;
    for (int32_t i = 0; has_room && i < areas.count; i++)
        if (areas.items[i] >= least)
            has_room = flood(silhouette, starts.items[i], HOLE, &reached) && fill_pinches(silhouette, &reached);
    ARRAY_FREE(&reached);
    ARRAY_FREE(&starts);
    ARRAY_FREE(&areas);
    return has_room;
}

// Goes round an island or a hole from a pixel's corner, keeping what is solid on the right.
// It marks the pixels of its top sides.
static bool follow_cracks(Silhouette silhouette, int32_t start_x, int32_t start_y, Region *rings) {
    // For each heading: its step, and the pixel on its right from the corner where the step starts.
    static const int32_t steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    static const int32_t rights[4][2] = {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}};
    int32_t x = start_x, y = start_y, heading = 0;
    int32_t last_heading = !is_inside(silhouette, x - 1, y) ? 3 : is_inside(silhouette, x - 1, y - 1) ? 1 : 0;
    do {
        if (heading != last_heading && !ARRAY_PUSH(&rings->points, vec2((float)x, (float)y)))
            return false;
        if (heading == 0)
            *pixel_at(silhouette, x, y) = TRACED;
        x += steps[heading][0];
        y += steps[heading][1];
        last_heading = heading;
        int32_t left = (heading + 3) % 4;
        if (!is_inside(silhouette, x + rights[heading][0], y + rights[heading][1]))
            heading = (heading + 1) % 4;
        else if (is_inside(silhouette, x + rights[left][0], y + rights[left][1]))
            heading = left;
    } while (x != start_x || y != start_y);
    return ARRAY_PUSH(&rings->ends, rings->points.count);
}

bool cracks_find_rings(Silhouette silhouette, Region *rings) {
    if (!mark_outside(silhouette) || !mark_holes(silhouette))
        return false;
    for (int32_t y = 0; y < silhouette.height; y++)
        for (int32_t x = 0; x < silhouette.width; x++)
            if (*pixel_at(silhouette, x, y) == SOLID && !is_inside(silhouette, x, y - 1) &&
                !follow_cracks(silhouette, x, y, rings))
                return false;
    return true;
}
