// Samples a picture for runs of pixels, and blends it over them, in whole numbers with two channels to a word.
//
// A pixel has a weight of at most 255, less where it is partly covered or the picture is faded. That is shared out among
// the texels around it, and each share is cut by its texel's alpha. So a masked or clear texel lends its neighbours none
// of its colour, and the shares that are left add up to the alpha to blend with.
#include "core/base/lanes.h"
#include "core/media/blend.h"
#include "core/render/sprite_rows.h"

// The compiler has these on any processor, so the scalar path takes four at a time too.
#if LANE_COUNT == 8
#define WIDTH 8
#else
#define WIDTH 4
#endif

typedef float Floats __attribute__((vector_size(4 * WIDTH)));
typedef int32_t Ints __attribute__((vector_size(4 * WIDTH)));
typedef uint32_t Words __attribute__((vector_size(4 * WIDTH)));
typedef uint16_t Halves __attribute__((vector_size(4 * WIDTH)));
typedef uint64_t Pairs __attribute__((vector_size(4 * WIDTH)));

_Static_assert(WIDTH <= SPRITE_LANE_LIMIT, "a run's coverage must be readable a whole set of lanes at a time");

// The channels times their weights, and the sum of the weights.
typedef struct {
    Halves red_blue, alpha_green;
    Words weight;
} Mixture;

LANES_INLINE Floats clamp(Floats value, float low, float high) {
#if LANE_COUNT == WIDTH
    return lanes_clamp(value, lanes_splat(low), lanes_splat(high));
#else
    for (int32_t lane = 0; lane < WIDTH; lane++)
        value[lane] = clamp_float(value[lane], low, high);
    return value;
#endif
}

LANES_INLINE bool any(Ints mask) {
#if LANE_COUNT == WIDTH
    return mask_any(mask);
#else
    return mask[0] | mask[1] | mask[2] | mask[3];
#endif
}

// A weight times so many 256ths.
LANES_INLINE Words part_of(Words weight, Words share) {
    return ((Words)((Halves)weight * (Halves)share) + 128) >> 8;
}

LANES_INLINE Halves divide_by_255(Halves value) {
    value += 128;
    return (value + (value >> 8)) >> 8;
}

LANES_INLINE void mix_in(Mixture *sum, Words pixels, Words weight) {
    Halves both = (Halves)(weight | weight << 16);
    sum->red_blue += ((Halves)pixels & 255) * both;
    sum->alpha_green += ((Halves)pixels >> 8) * both;
}

LANES_INLINE void add_texels(Mixture *sum, Words texels, Words weight, Pixel mask) {
    Words alpha = ((texels >> 24) + (texels >> 31)) & ~(Words)((texels & PIXEL_RGB) == mask);
    weight = part_of(weight, alpha);
    sum->weight += weight;
    mix_in(sum, texels | PIXEL_OPAQUE, weight);
}

// Processors' own gathering instructions are slower than this.
LANES_INLINE Words fetch(const Pixel *texels, Ints index) {
    Words fetched = {0};
    for (int32_t lane = 0; lane < WIDTH; lane++)
        fetched[lane] = texels[index[lane]];
    return fetched;
}

LANES_INLINE uint64_t pair_at(const Pixel *texels, int32_t index) {
    uint64_t pair;
    memcpy(&pair, texels + (uint32_t)index, sizeof pair);
    return pair;
}

// Each texel and the one to its right, with half as many loads.
LANES_INLINE void fetch_pairs(const Pixel *texels, const int32_t at[WIDTH], Words *left, Words *right) {
#if WIDTH == 8
    Floats a =
        (Floats)(Pairs){pair_at(texels, at[0]), pair_at(texels, at[1]), pair_at(texels, at[4]), pair_at(texels, at[5])};
    Floats b =
        (Floats)(Pairs){pair_at(texels, at[2]), pair_at(texels, at[3]), pair_at(texels, at[6]), pair_at(texels, at[7])};
    *left = (Words)__builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14);
    *right = (Words)__builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15);
#else
    Words a = (Words)(Pairs){pair_at(texels, at[0]), pair_at(texels, at[1])};
    Words b = (Words)(Pairs){pair_at(texels, at[2]), pair_at(texels, at[3])};
    *left = __builtin_shufflevector(a, b, 0, 2, 4, 6);
    *right = __builtin_shufflevector(a, b, 1, 3, 5, 7);
#endif
}

// Along one axis: the texel at or before a point, the next, and the next one's share in 256ths.
typedef struct {
    Ints first, second;
    Words share;
} Between;

// The last texel is reached as all of the way from the one before.
LANES_INLINE Between between_within(Floats at, int32_t size) {
    Ints fine = __builtin_convertvector(clamp(at, 0, (float)(size - 1)) * 256 + 0.5f, Ints), first = fine >> 8;
    first += (first == (size > 1 ? size - 1 : -1));
    return (Between){first, first + (size > 1), (Words)(fine - (first << 8))};
}

LANES_INLINE Between between_repeated(Floats at, int32_t size) {
    Floats turns = __builtin_convertvector(__builtin_convertvector(clamp(at / (float)size, -1e9f, 1e9f), Ints), Floats);
    Ints fine = __builtin_convertvector(
        clamp(at - turns * (float)size, (float)-size, (float)size) * 256 + ((float)size * 256 + 0.5f), Ints);
    Ints first = fine >> 8;
    first -= (first >= size) & size;
    first -= (first >= size) & size;
    return (Between){first, (first + 1) & (first + 1 < size), (Words)fine & 255};
}

// One sample of a picture of any kind.
LANES_INLINE void add_sample(Mixture *sum, const SpriteSampler *sampler, Floats u, Floats v, Words weight) {
    Between across =
        sampler->repeats ? between_repeated(u - 0.5f, sampler->width) : between_within(u - 0.5f, sampler->width);
    Between down =
        sampler->repeats ? between_repeated(v - 0.5f, sampler->height) : between_within(v - 0.5f, sampler->height);
    if (!sampler->is_smooth) {
        Ints row = down.first + ((down.second - down.first) & (down.share >= 128));
        Ints column = across.first + ((across.second - across.first) & (across.share >= 128));
        add_texels(sum, fetch(sampler->texels, row * sampler->stride + column), weight, sampler->mask);
        return;
    }
    Words lower = part_of(weight, down.share);
    for (int32_t is_lower = 0; is_lower < 2; is_lower++) {
        Ints row = (is_lower ? down.second : down.first) * sampler->stride;
        Words both = is_lower ? lower : weight - lower, of_right = part_of(both, across.share);
        add_texels(sum, fetch(sampler->texels, row + across.first), both - of_right, sampler->mask);
        add_texels(sum, fetch(sampler->texels, row + across.second), of_right, sampler->mask);
    }
}

// A picture that is much reduced would sparkle if each pixel looked at only one place in it.
static Mixture average_samples(const SpriteSampler *sampler, Floats u, Floats v, Words weight) {
    Mixture sum = {0};
    Words given = {0};
    int32_t taps = sampler->taps;
    for (int32_t row = 0; row < taps; row++) {
        for (int32_t column = 0; column < taps; column++) {
            float x = ((float)column + 0.5f) / (float)taps - 0.5f, y = ((float)row + 0.5f) / (float)taps - 0.5f;
            Words due = part_of(weight, (Words){0} + (uint32_t)((row * taps + column + 1) * 256 / (taps * taps)));
            add_sample(&sum, sampler, u + (x * sampler->du_dx + y * sampler->du_dy),
                       v + (x * sampler->dv_dx + y * sampler->dv_dy), due - given);
            given = due;
        }
    }
    return sum;
}

LANES_INLINE Floats cover_within(Floats at, int32_t size, float fade) {
    Floats from_middle = (Floats)((Ints)(at - (float)size / 2) & INT32_MAX);
    return clamp(((float)size / 2 - from_middle) * fade + 1, 0, 1);
}

// A translucent pixel's colour counts only as much as its alpha.
static Words blend_onto_translucent(Words under, Words blended, const Mixture *mixture) {
    Mixture sum = *mixture;
    for (int32_t lane = 0; lane < WIDTH; lane++) {
        uint32_t alpha = sum.weight[lane], red_blue = ((Words)sum.red_blue)[lane],
                 green = ((Words)sum.alpha_green)[lane] & 0xFFFF;
        // An opaque pixel is blended as it would be among others, so that the lanes' number makes no difference.
        if (under[lane] >= PIXEL_OPAQUE) {
            under[lane] = blended[lane];
            continue;
        }
        Pixel color = alpha ? (red_blue >> 16) / alpha << 16 | green / alpha << 8 | (red_blue & 0xFFFF) / alpha : 0;
        under[lane] = blend_over(&(PixelBuffer){0}, under[lane], color, alpha);
    }
    return under;
}

LANES_INLINE void tint(Mixture *sum, Pixel color) {
    Halves channels = (Halves)((Words){0} + (color | PIXEL_OPAQUE));
    sum->red_blue = divide_by_255(sum->red_blue) * (channels & 255);
    sum->alpha_green = divide_by_255(sum->alpha_green) * (channels >> 8);
}

LANES_INLINE void blend(const Mixture *sum, Pixel *pixels, bool is_premultiplied) {
    Words under;
    memcpy(&under, pixels, sizeof under);
    Mixture whole = *sum;
    mix_in(&whole, under, 255 - whole.weight);
    Words blended = (Words)(divide_by_255(whole.red_blue) | divide_by_255(whole.alpha_green) << 8);
    if (any((under >> 24) != 255) && !is_premultiplied)
        blended = blend_onto_translucent(under, blended, sum);
    memcpy(pixels, &blended, sizeof blended);
}

// A set of lanes on its way through the stages. Each stage is a short loop over many of these, which lets the processor
// work on several at once: done in one loop, it spends most of its time waiting for results.
typedef struct {
    Floats u, v;
    Words weights[4]; // the pixel's own at first, and then its four texels'
    int32_t index[WIDTH];
    Mixture sum;
    Pixel *pixels;
    int32_t room;
} Block;

enum { BLOCKS_AT_ONCE = 32 };

static void sample_nearest(const SpriteSampler *shared, Block *blocks, int32_t count) {
    const SpriteSampler sampler = *shared;
    for (Block *block = blocks; block < blocks + count; block++) {
        Ints row = __builtin_convertvector(clamp(block->v, 0, (float)(sampler.height - 1)), Ints);
        Ints index =
            row * sampler.stride + __builtin_convertvector(clamp(block->u, 0, (float)(sampler.width - 1)), Ints);
        block->sum = (Mixture){0};
        add_texels(&block->sum, fetch(sampler.texels, index), block->weights[0], sampler.mask);
    }
}

// For a picture of at least 2 by 2.
static void sample_smoothly(const SpriteSampler *shared, Block *blocks, int32_t count) {
    const SpriteSampler sampler = *shared;
    for (Block *block = blocks; block < blocks + count; block++) {
        Between across = between_within(block->u - 0.5f, sampler.width),
                down = between_within(block->v - 0.5f, sampler.height);
        Ints index = down.first * sampler.stride + across.first;
        Words lower = part_of(block->weights[0], down.share), upper = block->weights[0] - lower;
        memcpy(block->index, &index, sizeof index);
        block->weights[0] = upper - (block->weights[1] = part_of(upper, across.share));
        block->weights[2] = lower - (block->weights[3] = part_of(lower, across.share));
    }
    for (Block *block = blocks; block < blocks + count; block++) {
        Words left, right;
        Mixture sum = {0};
        fetch_pairs(sampler.texels, block->index, &left, &right);
        add_texels(&sum, left, block->weights[0], sampler.mask);
        add_texels(&sum, right, block->weights[1], sampler.mask);
        fetch_pairs(sampler.texels + sampler.stride, block->index, &left, &right);
        add_texels(&sum, left, block->weights[2], sampler.mask);
        add_texels(&sum, right, block->weights[3], sampler.mask);
        block->sum = sum;
    }
}

static void draw_blocks(const SpriteSampler *sampler, Block *blocks, int32_t count) {
    bool is_plain = !sampler->repeats && sampler->taps == 1 && sampler->width > 1 && sampler->height > 1;
    bool is_premultiplied = sampler->is_premultiplied;
    if (is_plain)
        (sampler->is_smooth ? sample_smoothly : sample_nearest)(sampler, blocks, count);
    for (Block *block = blocks; !is_plain && block < blocks + count; block++)
        block->sum = average_samples(sampler, block->u, block->v, block->weights[0]);
    for (Block *block = blocks; (sampler->tint & PIXEL_RGB) != PIXEL_RGB && block < blocks + count; block++)
        tint(&block->sum, sampler->tint);
    for (Block *block = blocks; block < blocks + count; block++) {
        if (block->room >= WIDTH) {
            blend(&block->sum, block->pixels, is_premultiplied);
        } else {
            Pixel last[WIDTH] = {0};
            size_t size = (size_t)block->room * sizeof(Pixel);
            blend(&block->sum, memcpy(last, block->pixels, size), is_premultiplied);
            memcpy(block->pixels, last, size);
        }
    }
}

static void draw_runs(const SpriteSampler *shared, const SpriteRun *runs, int32_t run_count) {
    static const float counting[SPRITE_LANE_LIMIT] = {0, 1, 2, 3, 4, 5, 6, 7};
    // A copy, which the compiler knows that no pixel can overwrite.
    const SpriteSampler sampler = *shared;
    Block blocks[BLOCKS_AT_ONCE];
    int32_t count = 0;
    for (int32_t i = 0; i < run_count; i++) {
        const SpriteRun run = runs[i];
        Floats x, cover;
        memcpy(&x, counting, sizeof x);
        for (int32_t done = 0; done < run.count; done += WIDTH, x += WIDTH) {
            Block *block = &blocks[count++];
            Floats u = block->u = run.u + x * sampler.du_dx, v = block->v = run.v + x * sampler.dv_dx;
            if (run.coverage)
                memcpy(&cover, run.coverage + done, sizeof cover);
            else
                cover =
                    cover_within(u, sampler.width, sampler.fade_u) * cover_within(v, sampler.height, sampler.fade_v);
            block->weights[0] = (Words)(__builtin_convertvector(cover * (float)(sampler.tint >> 24) + 0.5f, Ints) &
                                        (x < (float)run.count));
            block->pixels = run.pixels + done;
            block->room = run.room - done;
            __builtin_prefetch(block->pixels, true);
            if (count == BLOCKS_AT_ONCE) {
                draw_blocks(shared, blocks, count);
                count = 0;
            }
        }
    }
    draw_blocks(shared, blocks, count);
}

const SpriteKernel LANES_NAME(sprite_kernel) = {draw_runs};
