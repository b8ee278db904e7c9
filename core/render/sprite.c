// Works out, in doubles, which pixels of each row a picture covers. sprite_lanes.c draws them.
#include "core/render/sprite.h"

#include "core/base/elementary.h"
#include "core/base/scalar.h"
#include "core/render/sprite_rows.h"

enum { TAP_LIMIT = 4, RUNS_AT_ONCE = 64 };

// One filtered sample stands for about this many of the picture's pixels each way.
static const double TEXELS_A_TAP = 1.6;
// In the canvas's pixels. Sides often fall right on pixels' centres, where rounding would decide who gets them. So they
// are tested a little askew, by more than a rough place's sides overlap.
static const double SIDE_SKEW = 1.0 / 64, ROUGH_OVERLAP = 1.0 / 128;
// A picture that is stretched or squeezed more than this is not drawn. It keeps the kernel's floats finite.
static const double SCALE_LIMIT = 1e9;

SpritePlace sprite_place(CanvasPoint pivot, double x, double y, double radians, double scale_x, double scale_y) {
    SineCosine turn = isfinite(radians) ? exact_sincos(radians) : (SineCosine){0};
    SpritePlace turned = {
        turn.cosine * scale_x, -turn.sine * scale_y, turn.sine * scale_x, turn.cosine * scale_y, x, y};
    turned.x -= turned.xx * (double)pivot.x + turned.xy * (double)pivot.y;
    turned.y -= turned.yx * (double)pivot.x + turned.yy * (double)pivot.y;
    return turned;
}

static double within(double value, double low, double high) {
    return value > high ? high : value > low ? value : low;
}

// One of the picture's coordinates, as a function of the buffer's, and the range of it that is drawn.
typedef struct {
    double per_x, per_y, at_origin;
    double per_pixel; // straight across its sides
    double low, high, x_per_unit;
} PictureAxis;

typedef struct {
    const Canvas *canvas;
    const SpriteKernel *kernel;
    SpriteSampler sampler;
    PictureAxis u, v;
} SpriteJob;

static PictureAxis make_axis(double per_x, double per_y, double x, double y) {
    return (PictureAxis){per_x, per_y, -(per_x * x + per_y * y), .per_pixel = sqrt(per_x * per_x + per_y * per_y)};
}

static double axis_at(const PictureAxis *axis, double x, double y) {
    return axis->per_x * x + axis->per_y * y + axis->at_origin;
}

static bool is_usable(const PictureAxis *axis) {
    return axis->per_pixel > 1 / SCALE_LIMIT && axis->per_pixel < SCALE_LIMIT && isfinite(axis->at_origin);
}

static bool begin_job(SpriteJob *job, const Canvas *canvas, const CanvasSprite *sprite) {
    SpritePlace place = sprite->place;
    double area = place.xx * place.yy - place.xy * place.yx;
    if (area == 0 || pixel_rect_is_empty(sprite->part) || sprite->tint >> 24 == 0)
        return false;
    double x = place.x + canvas->origin_x, y = place.y + canvas->origin_y;
    PictureAxis u = make_axis(place.yy / area, -place.xy / area, x, y);
    PictureAxis v = make_axis(-place.yx / area, place.xx / area, x, y);
    if (!is_usable(&u) || !is_usable(&v))
        return false;
    double taps = ceil((u.per_pixel > v.per_pixel ? u.per_pixel : v.per_pixel) / TEXELS_A_TAP);
    SpriteSampler sampler = {.texels = pixels_row(sprite->source, sprite->part.top) + sprite->part.left,
                             .stride = sprite->source->width,
                             .width = sprite->part.right - sprite->part.left,
                             .height = sprite->part.bottom - sprite->part.top,
                             .mask = sprite->mask,
                             .tint = sprite->tint,
                             .du_dx = (float)u.per_x,
                             .dv_dx = (float)v.per_x,
                             .du_dy = (float)u.per_y,
                             .dv_dy = (float)v.per_y,
                             .taps = sprite->is_smooth ? (int32_t)within(taps, 1, TAP_LIMIT) : 1,
                             .is_smooth = sprite->is_smooth,
                             .is_premultiplied = canvas->buffer->is_premultiplied};
    *job = (SpriteJob){canvas, SIMD_CHOOSE(sprite->path, sprite_kernel), sampler, u, v};
    return true;
}

static inline SpriteRun make_run(const SpriteJob *job, int32_t y, int32_t left, int32_t right, const float *coverage) {
    double u = axis_at(&job->u, left + 0.5, y + 0.5), v = axis_at(&job->v, left + 0.5, y + 0.5);
    // The nearest texel is chosen as the sides are.
    if (!job->sampler.is_smooth) {
        u += (job->u.per_x + job->u.per_y) * SIDE_SKEW;
        v += (job->v.per_x + job->v.per_y) * SIDE_SKEW;
    }
    if (job->sampler.repeats) {
        u = fmod(u, job->sampler.width);
        v = fmod(v, job->sampler.height);
    }
    PixelBuffer *buffer = job->canvas->buffer;
    return (SpriteRun){pixels_row(buffer, y) + left, right - left, buffer->width - left, (float)u, (float)v, coverage};
}

// Sets the range of an axis whose sides run along `side_x`, `side_y`, and returns their fade. The more stairs a side
// would have the softer it is, so that an upright one is hard, and there is no jump as it starts to turn.
static float bound_axis(PictureAxis *axis, const CanvasSprite *sprite, int32_t size, double side_x, double side_y) {
    double stairs = fabs(side_x) < fabs(side_y) ? fabs(side_x) : fabs(side_y);
    double fringe = sprite->is_smooth ? within(stairs, 0, 1) / 2 : 0;
    double reach = (fringe + (sprite->is_roughly_placed ? ROUGH_OVERLAP : 0)) * axis->per_pixel;
    double skew = (axis->per_x + axis->per_y) * SIDE_SKEW;
    axis->low = -reach - skew;
    axis->high = (double)size + reach - skew;
    axis->x_per_unit = fabs(axis->per_x) > axis->per_pixel / SCALE_LIMIT ? 1 / axis->per_x : 0;
    return fringe > 2 * SIDE_SKEW ? (float)(1 / (fringe * axis->per_pixel)) : 0;
}

// Narrows a row's run to the centres at which the axis is in its range.
static inline void narrow(const PictureAxis *axis, double y, double *left, double *right) {
    double start = axis_at(axis, 0, y);
    if (axis->x_per_unit == 0) {
        *right = start >= axis->low && start < axis->high ? *right : *left;
        return;
    }
    double from = (axis->low - start) * axis->x_per_unit, to = (axis->high - start) * axis->x_per_unit;
    *left = within(from < to ? from : to, *left, *right);
    *right = within(from < to ? to : from, *left, *right);
}

// Then it is a plain copy, which is several times as fast.
static bool lies_on_whole_pixels(const CanvasSprite *sprite) {
    SpritePlace place = sprite->place;
    return place.xx == 1 && place.yy == 1 && place.xy == 0 && place.yx == 0 && sprite->tint == SPRITE_UNTINTED &&
           (!sprite->is_smooth || (place.x == floor(place.x) && place.y == floor(place.y)));
}

void sprite_draw(const Canvas *canvas, const CanvasSprite *sprite) {
    SpritePlace place = sprite->place;
    double width = sprite->part.right - sprite->part.left, height = sprite->part.bottom - sprite->part.top;
    double middle_x = place.x + canvas->origin_x + (place.xx * width + place.xy * height) / 2;
    double middle_y = place.y + canvas->origin_y + (place.yx * width + place.yy * height) / 2;
    double reach_x = (fabs(place.xx) * width + fabs(place.xy) * height) / 2 + 1;
    double reach_y = (fabs(place.yx) * width + fabs(place.yy) * height) / 2 + 1;
    PixelRect clip = canvas->clip;
    PixelRect area = {(int32_t)within(middle_x - reach_x, clip.left, clip.right),
                      (int32_t)within(middle_y - reach_y, clip.top, clip.bottom),
                      (int32_t)within(middle_x + reach_x + 1, clip.left, clip.right),
                      (int32_t)within(middle_y + reach_y + 1, clip.top, clip.bottom)};
    if (pixel_rect_is_empty(area))
        return;
    if (lies_on_whole_pixels(sprite) && !sprite->is_roughly_placed) {
        canvas_draw_masked(canvas, (int64_t)ceil(place.x - 0.5 - SIDE_SKEW), (int64_t)ceil(place.y - 0.5 - SIDE_SKEW),
                           sprite->source, sprite->part, sprite->mask);
        return;
    }
    SpriteJob job;
    if (!begin_job(&job, canvas, sprite))
        return;
    job.sampler.fade_u = bound_axis(&job.u, sprite, job.sampler.width, place.xy * height, place.yy * height);
    job.sampler.fade_v = bound_axis(&job.v, sprite, job.sampler.height, place.xx * width, place.yx * width);
    pixels_mark_changed(canvas->buffer, area);
    SpriteRun runs[RUNS_AT_ONCE];
    int32_t count = 0;
    for (int32_t y = area.top; y < area.bottom; y++) {
        double left = area.left, right = area.right;
        narrow(&job.u, y + 0.5, &left, &right);
        narrow(&job.v, y + 0.5, &left, &right);
        // Neither is negative, so these are the first pixels whose centres are beyond them.
        int32_t first = (int32_t)(left + 0.5), past = (int32_t)(right + 0.5);
        if (first < past)
            runs[count++] = make_run(&job, y, first, past, NULL);
        if (count == RUNS_AT_ONCE || y == area.bottom - 1) {
            job.kernel->draw_runs(&job.sampler, runs, count);
            count = 0;
        }
    }
}

static void fill_row(void *context, int32_t y, int32_t left, int32_t count, float *coverage) {
    int32_t first = 0;
    while (first < count && coverage[first] < 1.0f / 512)
        first++;
    while (count > first && coverage[count - 1] < 1.0f / 512)
        count--;
    for (int32_t i = 0; i < SPRITE_LANE_LIMIT; i++)
        coverage[count + i] = 0;
    const SpriteJob *job = context;
    SpriteRun run = make_run(job, y, left + first, left + count, coverage + first);
    job->kernel->draw_runs(&job->sampler, &run, 1);
}

void sprite_fill(const Canvas *canvas, const CanvasSprite *sprite, const CanvasPoint *points, int32_t count) {
    _Static_assert((int)SMOOTH_SPARE_CELLS >= (int)SPRITE_LANE_LIMIT, "the kernel reads past a row's end");
    SpriteJob job;
    if (!begin_job(&job, canvas, sprite))
        return;
    job.sampler.repeats = true;
    smooth_polygon_rows(canvas, points, count, fill_row, &job);
}
