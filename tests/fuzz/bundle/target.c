// Reads a packed program's bundle, and inflates its files. The input is given a right trailer, to get past the hash.
#include <stdlib.h>
#include <string.h>

#include "commands/tools/bundle/bundle.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    ByteWriter packed = {0};
    put_bytes(&packed, bytes, size);
    put_u64(&packed, size);
    put_u64(&packed, bytes_hash(bytes, size));
    put_bytes(&packed, BUNDLE_MARK, sizeof BUNDLE_MARK - 1);
    FILE *stream = fmemopen(packed.bytes.items, (size_t)packed.bytes.count, "rb");
    if (!stream)
        abort();
    Bundle bundle = {0};
    bool is_read = bundle_read(&bundle, stream);
    for (int32_t i = 0; is_read && i < bundle.files.count; i++) {
        const BundleFile *file = &bundle.files.items[i];
        if (file->name[0] == '/' || strstr(file->name, "/../") || strncmp(file->name, "../", 3) == 0)
            abort();
        ByteArray inflated = {0};
        if (file->size < 1 << 20)
            bundle_inflate(file, &inflated);
        ARRAY_FREE(&inflated);
    }
    bundle_free(&bundle);
    fclose(stream);
    byte_writer_free(&packed);
    return 0;
}
