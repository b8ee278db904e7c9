// The input is taken eight bytes at a time. A word that only repeats the byte before it joins a run, which is a match
// at distance 1; any other is eight literals.
#include "core/replay/quick_deflate.h"

#include <stdlib.h>
#include <zlib.h>

#include "core/base/scalar.h"

enum {
    BLOCK_SIZE = 32 << 10,
    BLOCK_ROOM = 2 * BLOCK_SIZE + 256, // more than the longest codes and the tables can take
    WORD = 8,
    LONGEST_RUN = 256,
    END_OF_BLOCK = 256,
    SYMBOL_COUNT = 286,
    LONGEST_CODE = 14, // so that four fit beside what is left in a 64-bit buffer
    SYMBOL_BITS = 9,
};

typedef struct {
    uint8_t *next;
    uint64_t bits;
    uint32_t count;
} BitWriter;

typedef struct {
    uint16_t bits, length;
} Code;

static inline void add_bits(BitWriter *writer, uint32_t bits, uint32_t count) {
    writer->bits |= (uint64_t)bits << writer->count;
    writer->count += count;
}

// Always stores eight bytes, and moves past the whole ones.
static inline void flush_bits(BitWriter *writer) {
    memcpy(writer->next, &writer->bits, sizeof writer->bits);
    writer->next += writer->count / 8;
    writer->bits >>= writer->count & ~7U;
    writer->count &= 7;
}

// Huffman codes go into the stream from their highest bit.
static uint32_t reverse_bits(uint32_t bits, uint32_t count) {
    uint32_t reversed = 0;
    for (; count > 0; count--, bits >>= 1)
        reversed = reversed << 1 | (bits & 1);
    return reversed;
}

static inline int32_t run_at(const uint8_t *bytes, int32_t at, int32_t end) {
    int32_t run = 0;
    for (uint64_t word; at > 0 && run < LONGEST_RUN && at + run + WORD <= end; run += WORD) {
        memcpy(&word, bytes + at + run, WORD);
        if (word != bytes[at - 1] * 0x0101010101010101U)
            break;
    }
    return run;
}

static uint32_t extra_bits_of_run(int32_t run) {
    return run - 3 < 8 ? 0 : (uint32_t)(29 - __builtin_clz((unsigned)run - 3));
}

static uint32_t symbol_of_run(int32_t run) {
    return END_OF_BLOCK + 1 + 4 * extra_bits_of_run(run) + ((uint32_t)(run - 3) >> extra_bits_of_run(run));
}

static void count_symbols(const uint8_t *bytes, int32_t at, int32_t end, uint32_t counts[SYMBOL_COUNT]) {
    // Several tallies, because adding to one counter twice in a row makes the processor wait.
    uint32_t tallies[4][256] = {{0}};
    while (at + WORD <= end) {
        int32_t run = run_at(bytes, at, end);
        if (run > 0)
            counts[symbol_of_run(run)]++;
#pragma GCC unroll 8
        for (int32_t i = 0; i < WORD; i++)
            tallies[i % 4][bytes[at + i]] += run == 0;
        at += run > 0 ? run : WORD;
    }
    for (; at < end; at++)
        counts[bytes[at]]++;
    for (int32_t byte = 0; byte < 256; byte++)
        counts[byte] += tallies[0][byte] + tallies[1][byte] + tallies[2][byte] + tallies[3][byte];
    counts[END_OF_BLOCK] = 1;
}

static int compare_keys(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

// Van Leeuwen's two queues, over leaves that are sorted by weight. No leaf weighs less than `least`, which bounds the
// depth. Returns the greatest.
static uint32_t find_depths(const uint32_t *keys, int32_t count, uint32_t least, uint32_t *depths) {
    uint32_t weights[2 * SYMBOL_COUNT] = {0};
    int32_t parents[2 * SYMBOL_COUNT] = {0}, leaf = 0, branch = count, root = 2 * count - 2;
    for (int32_t i = 0; i < count; i++)
        weights[i] = keys[i] >> SYMBOL_BITS > least ? keys[i] >> SYMBOL_BITS : least;
    for (int32_t node = count; node <= root; node++) {
        for (int32_t side = 0; side < 2; side++) {
            int32_t child = leaf < count && (branch == node || weights[leaf] <= weights[branch]) ? leaf++ : branch++;
            weights[node] += weights[child];
            parents[child] = node;
        }
    }
    uint32_t deepest = 0;
    for (int32_t node = root; node >= 0; node--) {
        depths[node] = node == root ? 0 : depths[parents[node]] + 1;
        deepest = depths[node] > deepest ? depths[node] : deepest;
    }
    return deepest;
}

static void make_codes(const uint32_t counts[SYMBOL_COUNT], Code codes[SYMBOL_COUNT]) {
    uint32_t keys[SYMBOL_COUNT], depths[2 * SYMBOL_COUNT] = {0}, next_code[LONGEST_CODE + 2] = {0};
    int32_t count = 0;
    for (uint32_t symbol = 0; symbol < SYMBOL_COUNT; symbol++)
        if (counts[symbol])
            keys[count++] = counts[symbol] << SYMBOL_BITS | symbol;
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    for (uint32_t least = 2; find_depths(keys, count, least, depths) > LONGEST_CODE;)
        least *= 2;
    for (int32_t i = 0; i < count; i++) {
        codes[keys[i] % (1 << SYMBOL_BITS)].length = (uint16_t)depths[i];
        next_code[depths[i] + 1]++;
    }
    // Each length's first code follows from how many are shorter.
    for (int32_t length = 2; length <= LONGEST_CODE; length++)
        next_code[length] = (next_code[length - 1] + next_code[length]) << 1;
    for (Code *code = codes; code < codes + SYMBOL_COUNT; code++)
        if (code->length)
            code->bits = (uint16_t)reverse_bits(next_code[code->length]++, code->length);
}

// The lengths are themselves coded in four bits each, and there is one distance, of one bit.
static void put_block_header(BitWriter *writer, const Code codes[SYMBOL_COUNT], bool is_last) {
    enum { OWN_CODES = 2, LENGTH_SYMBOL_COUNT = 19, REPEAT_SYMBOL_COUNT = 3 };
    add_bits(writer, is_last | OWN_CODES << 1, 3);
    add_bits(writer, SYMBOL_COUNT - 257, 5);
    add_bits(writer, 0, 5);
    add_bits(writer, LENGTH_SYMBOL_COUNT - 4, 4);
    for (int32_t i = 0; i < LENGTH_SYMBOL_COUNT; i++) {
        add_bits(writer, i < REPEAT_SYMBOL_COUNT ? 0 : 4, 3);
        flush_bits(writer);
    }
    for (int32_t symbol = 0; symbol <= SYMBOL_COUNT; symbol++) {
        add_bits(writer, reverse_bits(symbol < SYMBOL_COUNT ? codes[symbol].length : 1, 4), 4);
        flush_bits(writer);
    }
}

static inline void add_code(BitWriter *writer, Code code) {
    add_bits(writer, code.bits, code.length);
}

// The writer goes in and out by value, so that it stays in registers.
static BitWriter put_symbols(BitWriter writer, const Code *codes, const uint8_t *bytes, int32_t at, int32_t end) {
    while (at + WORD <= end) {
        int32_t run = run_at(bytes, at, end);
        if (run > 0) {
            uint32_t extra = extra_bits_of_run(run);
            add_code(&writer, codes[symbol_of_run(run)]);
            add_bits(&writer, (uint32_t)(run - 3) & ((1U << extra) - 1), extra + 1); // and the distance's 0
            flush_bits(&writer);
            at += run;
            continue;
        }
#pragma GCC unroll 8
        for (int32_t i = 0; i < WORD; i++) {
            add_code(&writer, codes[bytes[at++]]);
            if (i % 4 == 3)
                flush_bits(&writer);
        }
    }
    for (; at <= end; at++) {
        add_code(&writer, codes[at < end ? bytes[at] : END_OF_BLOCK]);
        flush_bits(&writer);
    }
    return writer;
}

void put_quickly_deflated(ByteWriter *out, const uint8_t *bytes, int32_t size) {
    static const uint8_t zlib_header[] = {0x78, 0x01};
    put_bytes(out, zlib_header, sizeof zlib_header);
    BitWriter writer = {0};
    for (int32_t at = 0; at < size; at += BLOCK_SIZE) {
        int32_t end = min_int(at + BLOCK_SIZE, size);
        uint32_t counts[SYMBOL_COUNT] = {0};
        Code codes[SYMBOL_COUNT] = {{0}};
        writer.next = put_room(out, BLOCK_ROOM);
        if (!writer.next)
            return;
        count_symbols(bytes, at, end, counts);
        make_codes(counts, codes);
        put_block_header(&writer, codes, end == size);
        writer = put_symbols(writer, codes, bytes, at, end);
        out->bytes.count = (int32_t)(writer.next - out->bytes.items);
    }
    if (writer.count > 0)
        put_u8(out, (uint8_t)writer.bits);
    put_u32(out, __builtin_bswap32((uint32_t)adler32(1, bytes, (uInt)size)));
}
