// Items of one size and beginning share a pattern, which predicts each word of the next: it will change as it did the
// time before last. That suits constants, counters, and two of either that take turns. Only wrong bytes are stored.
//
// An item is a varint: twice its pattern's place, plus 1 if the prediction was wrong. A new pattern's size follows.
// Then come a mask of the wrong words, and for each a mask of its wrong bytes and their errors. Place 0 is for a long
// item, which follows as a block.
#include "core/replay/packed_list.h"

enum { WORD_SIZE = 8, WORD_LIMIT = 8, SHORT_SIZE_LIMIT = WORD_LIMIT * WORD_SIZE, KEY_SIZE = 2 };

typedef struct {
    uint64_t value, change, change_before;
} Trend;

typedef struct Pattern {
    Trend words[WORD_LIMIT];
    size_t size;
} Pattern;

static uint64_t predict(const Trend *trend) {
    return trend->value + trend->change_before;
}

static void learn(Trend *trend, uint64_t value) {
    *trend = (Trend){value, value - trend->value, trend->change};
}

static uint8_t *store_error(uint8_t *to, uint64_t error) {
    uint8_t *mask = to++;
    *mask = 0;
    for (int32_t i = 0; error; i++, error >>= 8) {
        *to = (uint8_t)error;
        *mask |= (uint8_t)((*to != 0) << i);
        to += *to != 0;
    }
    return to;
}

static uint64_t take_error(ByteReader *in) {
    uint64_t error = 0;
    for (uint32_t mask = take_u8(in), shift = 0; mask; mask >>= 1, shift += 8)
        error |= mask & 1 ? (uint64_t)take_u8(in) << shift : 0;
    return error;
}

static bool add_short(PackedList *list, const uint64_t words[WORD_LIMIT], size_t size) {
    uint64_t key = words[0] << (64 - 8 * KEY_SIZE) | size;
    int32_t known = key_map_get(&list->pattern_places, key), place = known ? known : list->patterns.count + 1;
    if (!known &&
        !(ARRAY_PUSH(&list->patterns, (Pattern){.size = size}) && key_map_set(&list->pattern_places, key, place)))
        return false;
    uint8_t *to = put_room(&list->packed, VARINT_SIZE_LIMIT + 2 + WORD_LIMIT * (1 + WORD_SIZE));
    if (!to)
        return false;
    uint8_t *tag = to;
    to = store_varint(to, 2 * (uint64_t)place);
    if (!known)
        *to++ = (uint8_t)size;
    uint8_t *mask = to++, wrong_words = 0;
    Trend *trends = list->patterns.items[place - 1].words;
    for (size_t i = 0; i * WORD_SIZE < size; i++) {
        uint64_t error = words[i] ^ predict(&trends[i]);
        learn(&trends[i], words[i]);
        if (error) {
            wrong_words |= (uint8_t)(1U << i);
            to = store_error(to, error);
        }
    }
    *mask = wrong_words;
    *tag |= wrong_words != 0;
    list->packed.bytes.count = (int32_t)((wrong_words ? to : mask) - list->packed.bytes.items);
    return true;
}

bool packed_list_add(PackedList *list, ByteReader item) {
    size_t size = bytes_left(&item);
    list->size += (int64_t)(sizeof(uint32_t) + size);
    if (size > SHORT_SIZE_LIMIT) {
        put_varint(&list->packed, 0);
        put_block(&list->packed, item);
        return !list->packed.has_failed;
    }
    uint64_t words[WORD_LIMIT] = {0};
    memcpy(words, item.next, size);
    return add_short(list, words, size);
}

static void unpack_short(Pattern *pattern, ByteReader *in, bool was_wrong, ByteWriter *out) {
    uint64_t words[WORD_LIMIT] = {0};
    uint32_t wrong_words = was_wrong ? take_u8(in) : 0;
    for (size_t i = 0; i * WORD_SIZE < pattern->size; i++) {
        words[i] = predict(&pattern->words[i]) ^ (wrong_words >> i & 1 ? take_error(in) : 0);
        learn(&pattern->words[i], words[i]);
    }
    put_block(out, byte_reader(words, pattern->size));
}

void packed_list_unpack(const PackedList *list, ByteWriter *out) {
    Pattern *patterns = memory_allocate_items((size_t)list->patterns.count, sizeof *patterns);
    out->has_failed |= !patterns;
    uint64_t known_count = 0;
    for (ByteReader in = written_bytes(&list->packed); patterns && bytes_left(&in) > 0;) {
        uint64_t tag = take_varint(&in), place = tag / 2;
        if (place > known_count)
            patterns[known_count++].size = take_u8(&in);
        if (place == 0)
            put_block(out, take_block(&in));
        else
            unpack_short(&patterns[place - 1], &in, tag % 2, out);
    }
    memory_free(patterns);
}

void packed_list_free(PackedList *list) {
    byte_writer_free(&list->packed);
    ARRAY_FREE(&list->patterns);
    key_map_free(&list->pattern_places);
    list->size = 0;
}
