#include "commands/tools/bundle/bundle.h"

#include <string.h>
#include <zlib.h>

enum { SIZE_LIMIT = BUNDLE_MEGABYTE_LIMIT << 20 };

bool bundle_name_is_safe(const char *name) {
    if (!*name || strpbrk(name, ":\\"))
        return false;
    for (size_t length; *name; name += length + (name[length] == '/')) {
        length = strcspn(name, "/");
        // Windows drops the dots and spaces that end a name, so ".. " is the folder above too.
        if (strspn(name, ". ") >= length)
            return false;
    }
    return true;
}

bool bundle_has_room(const Bundle *bundle, int64_t size) {
    return bundle->files.count < BUNDLE_FILE_LIMIT && size <= SIZE_LIMIT - bundle->total_size;
}

// Takes over the file's memory.
static bool add_file(Bundle *bundle, BundleFile file, bool is_whole) {
    if (is_whole && file.name && ARRAY_PUSH(&bundle->files, file)) {
        bundle->total_size += file.size;
        return true;
    }
    memory_free(file.name);
    ARRAY_FREE(&file.deflated);
    return false;
}

bool bundle_add(Bundle *bundle, const char *name, const void *bytes, size_t size) {
    BundleFile file = {memory_duplicate_string(name), (int32_t)size, bytes_hash(bytes, size), {0}};
    uLongf length = compressBound((uLong)size);
    bool is_deflated =
        ARRAY_RESERVE(&file.deflated, length) && compress(file.deflated.items, &length, bytes, (uLong)size) == Z_OK;
    file.deflated.count = (int32_t)length;
    return add_file(bundle, file, is_deflated);
}

void bundle_write(const Bundle *bundle, ByteWriter *writer) {
    put_varint(writer, bundle->kind);
    put_string(writer, string_view(bundle->name));
    put_string(writer, string_view(bundle->folder));
    put_string(writer, string_view(bundle->start));
    put_varint(writer, (uint64_t)bundle->files.count);
    for (int32_t i = 0; i < bundle->files.count; i++) {
        const BundleFile *file = &bundle->files.items[i];
        put_string(writer, string_view(file->name));
        put_varint(writer, (uint64_t)file->size);
        put_u64(writer, file->hash);
        put_block(writer, byte_reader(file->deflated.items, (size_t)file->deflated.count));
    }
    size_t size = (size_t)writer->bytes.count;
    uint64_t hash = bytes_hash(writer->bytes.items, size);
    put_u64(writer, size);
    put_u64(writer, hash);
    put_bytes(writer, BUNDLE_MARK, strlen(BUNDLE_MARK));
}

static bool take_name(ByteReader *reader, char *name, int32_t capacity) {
    StringView text = take_string(reader);
    if (reader->has_failed || text.length >= capacity)
        return false;
    snprintf(name, (size_t)capacity, "%.*s", text.length, text.bytes);
    return true;
}

static bool take_file(Bundle *bundle, ByteReader *reader) {
    char name[PATH_CAPACITY];
    if (!take_name(reader, name, sizeof name) || !bundle_name_is_safe(name))
        return false;
    BundleFile file = {.name = memory_duplicate_string(name), .size = take_count(reader, SIZE_LIMIT)};
    file.hash = take_u64(reader);
    ByteReader block = take_block(reader);
    bool is_whole = !reader->has_failed && bundle_has_room(bundle, file.size) && bytes_left(&block) > 0;
    file.deflated.items = is_whole ? memory_duplicate(block.next, bytes_left(&block)) : NULL;
    file.deflated.count = file.deflated.capacity = (int32_t)bytes_left(&block);
    return add_file(bundle, file, file.deflated.items);
}

static bool take_bundle(Bundle *bundle, ByteReader reader) {
    bundle->kind = (BundleKind)take_count(&reader, BUNDLE_LOG);
    bool is_read = take_name(&reader, bundle->name, sizeof bundle->name) &&
                   take_name(&reader, bundle->folder, sizeof bundle->folder) && bundle_name_is_safe(bundle->folder) &&
                   take_name(&reader, bundle->start, sizeof bundle->start) && bundle_name_is_safe(bundle->start);
    for (int32_t left = take_count(&reader, BUNDLE_FILE_LIMIT); is_read && left > 0; left--)
        is_read = take_file(bundle, &reader);
    return is_read && !reader.has_failed;
}

bool bundle_read(Bundle *bundle, FILE *stream) {
    uint8_t trailer[BUNDLE_TRAILER_SIZE];
    if (fseek(stream, -BUNDLE_TRAILER_SIZE, SEEK_END) != 0 || fread(trailer, sizeof trailer, 1, stream) != 1)
        return false;
    ByteReader reader = byte_reader(trailer, sizeof trailer);
    uint64_t size = take_u64(&reader), hash = take_u64(&reader);
    ByteArray bytes = {0};
    bool is_read = memcmp(reader.next, BUNDLE_MARK, strlen(BUNDLE_MARK)) == 0 && size > 0 &&
                   size <= 2 * (uint64_t)SIZE_LIMIT &&
                   fseek(stream, -(long)size - BUNDLE_TRAILER_SIZE, SEEK_END) == 0 && ARRAY_RESIZE(&bytes, size) &&
                   fread(bytes.items, (size_t)size, 1, stream) == 1 && bytes_hash(bytes.items, (size_t)size) == hash &&
                   take_bundle(bundle, byte_reader(bytes.items, (size_t)size));
    ARRAY_FREE(&bytes);
    return is_read;
}

bool bundle_inflate(const BundleFile *file, ByteArray *bytes) {
    uLongf size = (uLongf)file->size;
    return ARRAY_RESERVE(bytes, file->size + 1) && ARRAY_RESIZE(bytes, file->size) &&
           uncompress(bytes->items, &size, file->deflated.items, (uLong)file->deflated.count) == Z_OK &&
           size == (uLongf)file->size;
}

void bundle_free(Bundle *bundle) {
    for (int32_t i = 0; i < bundle->files.count; i++) {
        memory_free(bundle->files.items[i].name);
        ARRAY_FREE(&bundle->files.items[i].deflated);
    }
    ARRAY_FREE(&bundle->files);
}
