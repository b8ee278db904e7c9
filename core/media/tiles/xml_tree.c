#include "core/media/tiles/xml_tree.h"

#include <expat.h>
#include <string.h>

// Tiled writes about twenty attributes at most. A member is found by going through them all.
enum { DEPTH_LIMIT = 64, ATTRIBUTE_LIMIT = 64 };

typedef enum {
    BECOMES_ITEM,   // of the parent's list
    BECOMES_MEMBER, // of the parent
    JOINS_PARENT,   // its attributes and children are the parent's
} Fate;

// The first that fits counts. Any other element is passed over, with all that is in it.
static const struct {
    const char *element, *parent; // NULL for any parent
    Fate fate;
    const char *member, *type;
} RULES[] = {
    {"tileset", "template", BECOMES_MEMBER, "tileset", NULL},
    {"tileset", NULL, BECOMES_ITEM, "tilesets", NULL},
    {"object", "template", BECOMES_MEMBER, "object", NULL},
    {"object", NULL, BECOMES_ITEM, "objects", NULL},
    {"objectgroup", "tile", BECOMES_MEMBER, "objectgroup", NULL},
    {"objectgroup", NULL, BECOMES_ITEM, "layers", "objectgroup"},
    {"layer", NULL, BECOMES_ITEM, "layers", "tilelayer"},
    {"imagelayer", NULL, BECOMES_ITEM, "layers", "imagelayer"},
    {"group", NULL, BECOMES_ITEM, "layers", "group"},
    {"tile", "tileset", BECOMES_ITEM, "tiles", NULL},
    {"chunk", "data", BECOMES_ITEM, "chunks", NULL},
    {"frame", "animation", BECOMES_ITEM, "animation", NULL},
    {"property", "properties", BECOMES_ITEM, "properties", NULL},
    {"tileoffset", "tileset", BECOMES_MEMBER, "tileoffset", NULL},
    {"image", NULL, BECOMES_MEMBER, "image", NULL},
    {"ellipse", "object", BECOMES_MEMBER, "ellipse", NULL},
    {"capsule", "object", BECOMES_MEMBER, "capsule", NULL},
    {"point", "object", BECOMES_MEMBER, "point", NULL},
    {"polygon", "object", BECOMES_MEMBER, "polygon", NULL},
    {"polyline", "object", BECOMES_MEMBER, "polyline", NULL},
    {"text", "object", BECOMES_MEMBER, "text", NULL},
    {"data", NULL, JOINS_PARENT, NULL, NULL},
    {"animation", "tile", JOINS_PARENT, NULL, NULL},
    {"properties", NULL, JOINS_PARENT, NULL, NULL},
};

typedef struct {
    const char *name;
    cJSON *node;
} OpenElement;

typedef struct {
    XML_Parser parser;
    cJSON *root;
    OpenElement open[DEPTH_LIMIT];
    int32_t depth, skipped_depth;
    ARRAY(char) text; // since the last element began
    LoadResult result;
} TreeBuilder;

static void stop(TreeBuilder *builder, LoadResult why) {
    if (builder->result.status == LOAD_DONE)
        builder->result = why;
    XML_StopParser(builder->parser, XML_FALSE);
}

// Takes over the item, which is NULL for want of memory. Returns it, or NULL.
static cJSON *set_member(TreeBuilder *builder, cJSON *node, const char *name, cJSON *item) {
    cJSON_DeleteItemFromObjectCaseSensitive(node, name);
    if (cJSON_AddItemToObject(node, name, item))
        return item;
    cJSON_Delete(item);
    stop(builder, LOAD_LACKS_MEMORY);
    return NULL;
}

static cJSON *add_item(TreeBuilder *builder, cJSON *parent, const char *name) {
    cJSON *list = cJSON_GetObjectItemCaseSensitive(parent, name), *item = NULL;
    list = cJSON_IsArray(list) ? list : set_member(builder, parent, name, cJSON_CreateArray());
    if (!list || !cJSON_AddItemToArray(list, item = cJSON_CreateObject()))
        stop(builder, LOAD_LACKS_MEMORY);
    return item;
}

static void add_text(void *context, const XML_Char *text, int length) {
    TreeBuilder *builder = context;
    if (builder->skipped_depth > 0 || length == 0)
        return;
    if (!ARRAY_RESERVE(&builder->text, (int64_t)builder->text.count + length)) {
        stop(builder, LOAD_LACKS_MEMORY);
        return;
    }
    memcpy(builder->text.items + builder->text.count, text, (size_t)length);
    builder->text.count += length;
}

// The oldest encoding has an element for each cell. They are written out as the same numbers with commas.
static void add_cell(TreeBuilder *builder, const XML_Char **attributes) {
    while (*attributes && strcmp(*attributes, "gid") != 0)
        attributes += 2;
    const char *gid = *attributes ? attributes[1] : "0";
    add_text(builder, gid, (int)strlen(gid));
    add_text(builder, ",", 1);
}

static void open_element(TreeBuilder *builder, const char *name, cJSON *node, const XML_Char **attributes,
                         const char *type) {
    if (!node || builder->depth == DEPTH_LIMIT) {
        stop(builder, node ? load_refuse("has elements nested more than %d deep", DEPTH_LIMIT) : LOAD_LACKS_MEMORY);
        return;
    }
    builder->open[builder->depth++] = (OpenElement){name, node};
    builder->text.count = 0;
    for (; *attributes && builder->result.status == LOAD_DONE; attributes += 2) {
        set_member(builder, node, attributes[0], cJSON_CreateString(attributes[1]));
        if (cJSON_GetArraySize(node) > ATTRIBUTE_LIMIT)
            stop(builder, load_refuse("has an element with more than %d attributes", ATTRIBUTE_LIMIT));
    }
    if (type)
        set_member(builder, node, "type", cJSON_CreateString(type));
}

static bool holds_cells(const char *element) {
    return strcmp(element, "data") == 0 || strcmp(element, "chunk") == 0;
}

static void start_element(void *context, const XML_Char *name, const XML_Char **attributes) {
    TreeBuilder *builder = context;
    if (builder->result.status != LOAD_DONE)
        return;
    if (builder->depth == 0) {
        const char *kept = strcmp(name, "template") == 0  ? "template"
                           : strcmp(name, "tileset") == 0 ? "tileset"
                                                          : "map";
        open_element(builder, kept, builder->root = cJSON_CreateObject(), attributes, name);
        return;
    }
    OpenElement parent = builder->open[builder->depth - 1];
    for (int32_t i = 0; i < COUNT_OF(RULES) && builder->skipped_depth == 0; i++) {
        if (strcmp(RULES[i].element, name) != 0 || (RULES[i].parent && strcmp(RULES[i].parent, parent.name) != 0))
            continue;
        cJSON *node = RULES[i].fate == JOINS_PARENT ? parent.node
                      : RULES[i].fate == BECOMES_ITEM
                          ? add_item(builder, parent.node, RULES[i].member)
                          : set_member(builder, parent.node, RULES[i].member, cJSON_CreateObject());
        open_element(builder, RULES[i].element, node, attributes, RULES[i].type);
        return;
    }
    if (holds_cells(parent.name) && strcmp(name, "tile") == 0)
        add_cell(builder, attributes);
    builder->skipped_depth++;
}

static void end_element(void *context, const XML_Char *name) {
    TreeBuilder *builder = context;
    if (builder->result.status != LOAD_DONE)
        return;
    if (builder->skipped_depth > 0) {
        builder->skipped_depth--;
        return;
    }
    cJSON *node = builder->open[--builder->depth].node;
    // A property of several lines has its value as its text.
    const char *member = holds_cells(name)               ? "data"
                         : strcmp(name, "text") == 0     ? "text"
                         : strcmp(name, "property") == 0 ? "value"
                                                         : NULL;
    add_text(builder, "", 1);
    if (member && builder->result.status == LOAD_DONE && !cJSON_GetObjectItemCaseSensitive(node, member))
        set_member(builder, node, member, cJSON_CreateString(builder->text.items));
    builder->text.count = 0;
}

// Entities can make a small file huge, and Tiled declares none.
static void start_doctype(void *builder, const XML_Char *name, const XML_Char *system, const XML_Char *public,
                          int has_declarations) {
    (void)name, (void)system, (void)public;
    if (has_declarations)
        stop(builder, load_refuse("declares XML entities, which are not supported"));
}

LoadResult xml_tree_read(const char *text, int32_t length, cJSON **tree) {
    TreeBuilder builder = {.parser = XML_ParserCreate("UTF-8")};
    *tree = NULL;
    if (!builder.parser)
        return LOAD_LACKS_MEMORY;
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, start_element, end_element);
    XML_SetCharacterDataHandler(builder.parser, add_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, start_doctype);
    if (XML_Parse(builder.parser, text, length, XML_TRUE) != XML_STATUS_OK && builder.result.status == LOAD_DONE)
        builder.result = load_refuse("is damaged or cut short at line %lu (%s)",
                                     (unsigned long)XML_GetCurrentLineNumber(builder.parser),
                                     XML_ErrorString(XML_GetErrorCode(builder.parser)));
    XML_ParserFree(builder.parser);
    ARRAY_FREE(&builder.text);
    *tree = builder.root;
    return builder.result;
}
