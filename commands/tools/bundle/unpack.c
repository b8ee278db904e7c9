// A ledger in the folder lists the name and hash of each file that has been unpacked there, which is how an older
// version's file is told from the player's high scores.
#include "commands/tools/bundle/unpack.h"

#include <string.h>

#include "core/base/key_map.h"
#include "core/media/load.h"
#include "core/os/folder.h"
#include "core/os/save.h"

#define LEDGER "unpacked"

typedef struct {
    const Bundle *bundle;
    const char *folder;
    KeyMap unpacked; // the ledger's entries
    KeyMap names;    // the bundle's
    char path[2 * PATH_CAPACITY];
    Trouble trouble;
} Unpacker;

static const char *path_of(Unpacker *unpacker, StringView name) {
    snprintf(unpacker->path, sizeof unpacker->path, "%s%.*s", unpacker->folder, name.length, name.bytes);
    return unpacker->path;
}

static uint64_t name_key(StringView name) {
    return bytes_hash(name.bytes, (size_t)name.length);
}

// False if the file cannot be read.
static bool hash_file(const char *path, uint64_t *hash) {
    ByteArray bytes = {0};
    bool is_read = file_status(path).size == 0 || load_bytes(&bytes, path).status == LOAD_DONE;
    *hash = bytes_hash(bytes.items ? (const void *)bytes.items : "", (size_t)bytes.count);
    ARRAY_FREE(&bytes);
    return is_read;
}

static bool unpack_file(Unpacker *unpacker, const BundleFile *file) {
    StringView name = string_view(file->name);
    const char *path = path_of(unpacker, name);
    uint64_t hash;
    if (file_status(path).kind != FILE_ABSENT &&
        (file_status(path).kind != FILE_ORDINARY || !hash_file(path, &hash) || hash == file->hash ||
         !key_map_has(&unpacker->unpacked, name_key(name) ^ hash)))
        return true;
    folder_create_for(path);
    if (file->name[name.length - 1] == '/')
        return true;
    ByteArray bytes = {0};
    bool is_written = (bundle_inflate(file, &bytes) || trouble_memory(&unpacker->trouble)) &&
                      save_bytes(path, bytes.items, (size_t)bytes.count, &unpacker->trouble);
    ARRAY_FREE(&bytes);
    return is_written;
}

static bool read_ledger(Unpacker *unpacker, ByteReader ledger) {
    while (ledger.next != ledger.end && !ledger.has_failed) {
        StringView name = take_string(&ledger);
        uint64_t listed = take_u64(&ledger), hash;
        if (ledger.has_failed)
            break;
        if (!key_map_set(&unpacker->unpacked, name_key(name) ^ listed, 1))
            return trouble_memory(&unpacker->trouble);
        const char *path = path_of(unpacker, name);
        if (!key_map_has(&unpacker->names, name_key(name)) && bundle_name_is_safe(path + strlen(unpacker->folder)) &&
            hash_file(path, &hash) && hash == listed)
            file_delete(path);
    }
    return true;
}

static bool save_ledger(Unpacker *unpacker, const ByteWriter *ledger, int32_t size) {
    return (!ledger->has_failed || trouble_memory(&unpacker->trouble)) &&
           save_bytes(path_of(unpacker, string_view(LEDGER)), ledger->bytes.items, (size_t)size, &unpacker->trouble);
}

static bool unpack_all(Unpacker *unpacker, ByteWriter *ledger, const ByteArray *old) {
    const Bundle *bundle = unpacker->bundle;
    for (int32_t i = 0; i < bundle->files.count; i++) {
        StringView name = string_view(bundle->files.items[i].name);
        put_string(ledger, name);
        put_u64(ledger, bundle->files.items[i].hash);
        if (!key_map_set(&unpacker->names, name_key(name), 1))
            return trouble_memory(&unpacker->trouble);
    }
    int32_t size = ledger->bytes.count;
    bool is_new = size != old->count || (size > 0 && memcmp(ledger->bytes.items, old->items, (size_t)size) != 0);
    // Until the end the ledger has both versions, in case this run is cut short.
    if (is_new && old->count > 0) {
        put_bytes(ledger, old->items, (size_t)old->count);
        if (!read_ledger(unpacker, byte_reader(old->items, (size_t)old->count)))
            return false;
    }
    if (is_new && !save_ledger(unpacker, ledger, ledger->bytes.count))
        return false;
    for (int32_t i = 0; i < bundle->files.count; i++)
        if (!unpack_file(unpacker, &bundle->files.items[i]))
            return false;
    return size == ledger->bytes.count || save_ledger(unpacker, ledger, size);
}

bool bundle_unpack(const Bundle *bundle, const char *folder) {
    Unpacker unpacker = {.bundle = bundle, .folder = folder};
    ByteArray old = {0};
    ByteWriter ledger = {0};
    load_bytes(&old, path_of(&unpacker, string_view(LEDGER)));
    bool is_unpacked = unpack_all(&unpacker, &ledger, &old);
    if (!is_unpacked)
        fprintf(stderr, "%s: %s cannot be written: %s\n", bundle->name, unpacker.path,
                save_trouble_text(unpacker.trouble));
    ARRAY_FREE(&old);
    byte_writer_free(&ledger);
    key_map_free(&unpacker.unpacked);
    key_map_free(&unpacker.names);
    return is_unpacked;
}
