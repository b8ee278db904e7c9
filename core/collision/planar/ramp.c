// A pixel that the line passes through may have been drawn either way, so several lines fit. Of those, the one whose
// ends divide the border most simply is taken: at a corner, else half way, and so on.
#include "core/collision/planar/ramp.h"

#include <stdlib.h>

// A smaller picture has too few pixels to tell a slope from a bump.
enum { LEAST_SIDE = 4, LEAST_RISE = 2 };
// How far along the border the line's end may be from where the pixels change. It grows as the slope flattens.
enum { END_REACH = 8 };

typedef struct {
    int32_t x, y;
} Corner;

// Places count pixels clockwise along the border, from the top left.
static Corner corner_at(Silhouette picture, int32_t place) {
    int32_t half = picture.width + picture.height;
    place = (place + 2 * half * END_REACH) % (2 * half);
    Corner upper = {min_int(place % half, picture.width), max_int(place % half - picture.width, 0)};
    return place < half ? upper : (Corner){picture.width - upper.x, picture.height - upper.y};
}

static bool is_solid(Silhouette picture, int32_t x, int32_t y) {
    return picture.solid[(size_t)y * (size_t)picture.width + (size_t)x];
}

// The pixel along the border from this place to the next.
static bool is_solid_after(Silhouette picture, int32_t place) {
    Corner a = corner_at(picture, place), b = corner_at(picture, place + 1);
    return is_solid(picture, min_int(min_int(a.x, b.x), picture.width - 1),
                    min_int(min_int(a.y, b.y), picture.height - 1));
}

// Into how many equal parts the picture's side must be cut to reach it.
static int32_t intricacy(Silhouette picture, Corner corner) {
    bool is_level = corner.y % picture.height == 0;
    int32_t side = is_level ? picture.width : picture.height, divisor = side;
    for (int32_t rest = is_level ? corner.x : corner.y; rest;) {
        int32_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return side / divisor;
}

// Whether a pixel is wholly on the wrong side of the line, which has the solid on its right.
static bool contradicts(Silhouette picture, Corner from, Corner to, int32_t x, int32_t y) {
    int64_t dx = to.x - from.x, dy = to.y - from.y;
    int64_t side = dx * (2 * (y - from.y) + 1) - dy * (2 * (x - from.x) + 1), reach = llabs(dx) + llabs(dy);
    return is_solid(picture, x, y) ? side <= -reach : side >= reach;
}

// The pixels beside the line rule out most lines, and quickly.
static bool fits_nearby(Silhouette picture, Corner from, Corner to) {
    int32_t steps = max_int(abs(to.x - from.x), abs(to.y - from.y));
    for (int32_t step = 0; step <= steps; step++) {
        int32_t x = from.x + (to.x - from.x) * step / steps, y = from.y + (to.y - from.y) * step / steps;
        for (int32_t row = max_int(y - 2, 0); row < min_int(y + 2, picture.height); row++)
            for (int32_t column = max_int(x - 2, 0); column < min_int(x + 2, picture.width); column++)
                if (contradicts(picture, from, to, column, row))
                    return false;
    }
    return true;
}

static bool fits_everywhere(Silhouette picture, Corner from, Corner to) {
    for (int32_t y = 0; y < picture.height; y++)
        for (int32_t x = 0; x < picture.width; x++)
            if (contradicts(picture, from, to, x, y))
                return false;
    return true;
}

// Where the border's one solid stretch starts and ends. False if it has none, or several.
static bool find_stretch(Silhouette picture, int32_t *start, int32_t *end) {
    int32_t length = 2 * (picture.width + picture.height), changes = 0;
    for (int32_t place = 0; place < length; place++) {
        if (is_solid_after(picture, place) != is_solid_after(picture, place - 1)) {
            *(is_solid_after(picture, place) ? start : end) = place;
            changes++;
        }
    }
    *end += *end < *start ? length : 0;
    return changes == 2;
}

int32_t ramp_find(Silhouette picture, Vec2 points[RAMP_MAX_POINTS]) {
    int32_t start = 0, end = 0, best_start = 0, best_end = 0, length = 2 * (picture.width + picture.height);
    int64_t least = INT64_MAX;
    if (picture.width < LEAST_SIDE || picture.height < LEAST_SIDE || !find_stretch(picture, &start, &end))
        return 0;
    // A level edge, or one with a stray pixel, would pass for a very gentle slope.
    Corner near = corner_at(picture, start), far = corner_at(picture, end);
    if (abs(near.x - far.x) < LEAST_RISE || abs(near.y - far.y) < LEAST_RISE)
        return 0;
    for (int32_t first = start - END_REACH; first <= start + END_REACH; first++) {
        for (int32_t last = end - END_REACH; last <= end + END_REACH; last++) {
            Corner from = corner_at(picture, last), to = corner_at(picture, first);
            // The nearest to where the pixels change settles a tie.
            int64_t cost = (int64_t)(intricacy(picture, from) + intricacy(picture, to)) * 4 * END_REACH +
                           abs(first - start) + abs(last - end);
            bool is_slanted = from.x != to.x && from.y != to.y && last > first && last - first < length;
            if (is_slanted && cost < least && fits_nearby(picture, from, to)) {
                least = cost;
                best_start = first;
                best_end = last;
            }
        }
    }
    if (least == INT64_MAX || !fits_everywhere(picture, corner_at(picture, best_end), corner_at(picture, best_start)))
        return 0;
    int32_t count = 0;
    for (int32_t place = best_start; place <= best_end; place++) {
        Corner corner = corner_at(picture, place);
        if (place == best_start || place == best_end ||
            (corner.x % picture.width == 0 && corner.y % picture.height == 0))
            points[count++] = vec2((float)corner.x, (float)corner.y);
    }
    return count;
}
