#include "core/media/model/model_stream.h"

#include <string.h>

typedef struct {
    int32_t section; // MODEL_SECTION_COUNT before the result
    int32_t count;
} Record;

int32_t model_stream_write(ModelWriter *writer, ModelSection section, const void *items, int32_t count) {
    fwrite(&(Record){(int32_t)section, count}, sizeof(Record), 1, writer->file);
    fwrite(items, model_item_size(section), (size_t)count, writer->file);
    int32_t first = writer->counts[section];
    writer->counts[section] = count <= INT32_MAX - first ? first + count : INT32_MAX;
    return first;
}

void model_stream_finish(ModelWriter *writer, LoadResult result) {
    fwrite(&(Record){MODEL_SECTION_COUNT, 1}, sizeof(Record), 1, writer->file);
    fwrite(&result, sizeof result, 1, writer->file);
    fflush(writer->file);
}

static bool append_record(ByteArray *bytes, Record record, const void *items, size_t item_size) {
    size_t at = (size_t)bytes->count, size = (size_t)record.count * item_size;
    if (size == 0)
        return true;
    if (!ARRAY_RESIZE(bytes, at + sizeof record + size))
        return false;
    memcpy(bytes->items + at, &record, sizeof record);
    memcpy(bytes->items + at + sizeof record, items, size);
    return true;
}

bool model_stream_append(ByteArray *bytes, const ModelData *data) {
#define APPEND_SECTION(Item, name, limit)                                                                              \
    append_record(bytes, (Record){MODEL_SECTION_##name, data->name.count}, data->name.items, sizeof(Item)) &&
    return MODEL_SECTIONS(APPEND_SECTION)
        append_record(bytes, (Record){MODEL_SECTION_COUNT, 1}, &LOADED, sizeof LOADED);
}

LoadResult model_stream_read(FILE *file, ModelData *data) {
    LoadResult result;
    Record record;
    while (fread(&record, sizeof record, 1, file) == 1 && record.section >= 0 && record.count >= 0) {
        if (record.section >= MODEL_SECTION_COUNT) {
            if (fread(&result, sizeof result, 1, file) != 1)
                break;
            return result.status == LOAD_DONE ? LOADED : load_refuse("%.*s", (int)sizeof result.fault, result.fault);
        }
        ModelSection section = (ModelSection)record.section;
        void *items = model_data_extend(data, section, record.count, &result);
        if (!items)
            return result;
        if (fread(items, model_item_size(section), (size_t)record.count, file) != (size_t)record.count)
            break;
    }
    return load_refuse("is damaged or too large: assimp crashed on it, or ran out of time or memory");
}
