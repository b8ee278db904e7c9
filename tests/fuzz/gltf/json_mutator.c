// Changing bytes at random nearly always breaks JSON's syntax, so an input that is JSON mostly has one value changed.
#include <cjson/cJSON.h>
#include <string.h>

#include "core/base/array.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t size_limit);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t size_limit, unsigned seed);

enum { VALUE_LIMIT = 4096, TEXT_LIMIT = 1024 };

typedef struct {
    cJSON *parent, *value;
} Place;

typedef struct {
    Place places[VALUE_LIMIT];
    int32_t count;
    uint64_t random;
} Document;

static int32_t draw(Document *document, int32_t count) {
    document->random = document->random * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)(document->random >> 33) % count;
}

static void list_values(Document *document, cJSON *parent) {
    for (cJSON *value = parent->child; value && document->count < VALUE_LIMIT; value = value->next) {
        document->places[document->count++] = (Place){parent, value};
        list_values(document, value);
    }
}

static double awkward_number(Document *document, double usual) {
    static const double numbers[] = {-1, 0.5, 1e-40, 1e-7, 255, 65535, 1e9, 2147483646, 2147483648, 1e20, 3e38, 1e300};
    switch (draw(document, 4)) {
    case 0: return numbers[draw(document, COUNT_OF(numbers))];
    case 1: return draw(document, 17);
    case 2: return -usual;
    default: return usual + draw(document, 9) - 4;
    }
}

static void mutate_text(cJSON *value) {
    char text[TEXT_LIMIT + 1] = "";
    size_t length = strnlen(value->valuestring, TEXT_LIMIT);
    memcpy(text, value->valuestring, length);
    text[LLVMFuzzerMutate((uint8_t *)text, length, TEXT_LIMIT)] = '\0';
    cJSON_SetValuestring(value, text);
}

static void mutate_value(Document *document) {
    Place place = document->places[draw(document, document->count)];
    const cJSON *other = document->places[draw(document, document->count)].value;
    int32_t choice = draw(document, 8);
    if (choice < 5 && cJSON_IsNumber(place.value)) {
        cJSON_SetNumberHelper(place.value, awkward_number(document, place.value->valuedouble));
    } else if (choice < 5 && cJSON_IsString(place.value)) {
        mutate_text(place.value);
    } else if (choice == 5) {
        cJSON_Delete(cJSON_DetachItemViaPointer(place.parent, place.value));
    } else if (choice == 6 && place.value->string) {
        cJSON_ReplaceItemInObjectCaseSensitive(place.parent, place.value->string, cJSON_Duplicate(other, true));
    } else {
        // A copy keeps its name, which every member of an object needs.
        const cJSON *copied = other->string && cJSON_IsObject(place.parent) ? other : place.value;
        cJSON_InsertItemInArray(place.parent, 0, cJSON_Duplicate(copied, true));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t size_limit, unsigned seed) {
    static Document document;
    document.count = 0;
    document.random = seed;
    cJSON *root = draw(&document, 8) ? cJSON_ParseWithLength((const char *)bytes, size) : NULL;
    if (root)
        list_values(&document, root);
    if (document.count > 0)
        mutate_value(&document);
    char *text = document.count > 0 ? cJSON_PrintUnformatted(root) : NULL;
    size_t length = text ? strlen(text) : 0;
    if (text && length <= size_limit)
        memcpy(bytes, text, size = length);
    else
        size = LLVMFuzzerMutate(bytes, size, size_limit);
    cJSON_free(text);
    cJSON_Delete(root);
    return size;
}
