#include "commands/tools/editor/browser.h"

#include <stdio.h>

#include "commands/graphics/display.h"
#include "commands/tools/editor/buttons.h"
#include "core/media/picture.h"
#include "core/os/folder.h"
#include "core/os/path.h"
#include "core/render/sprite.h"

#define CELL_FACE 0xFF343B4Cu
#define FOLDER_COLOR 0xFFE0B44Cu

enum { THUMBNAIL_SIZE = 80, MARGIN = 6 };

void browser_forget(Browser *browser) {
    for (int32_t i = 0; i < browser->entries.count; i++) {
        memory_free(browser->entries.items[i].name);
        pixels_free(&browser->entries.items[i].thumbnail);
    }
    ARRAY_FREE(&browser->entries);
    browser->is_listed = false;
}

static void find_path(const Editor *editor, const char *name, char path[PATH_CAPACITY]) {
    const char *scene = editor->file.path;
    snprintf(path, PATH_CAPACITY, "%.*s%s%s", (int)(path_file_name(scene) - scene), scene, editor->browser.folder,
             name);
}

static bool is_picture(const char *name) {
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tga", ".pcx", ".dds"};
    for (int32_t i = 0; i < COUNT_OF(extensions); i++)
        if (path_has_extension(name, extensions[i]))
            return true;
    return false;
}

// Pictures come first, then folders, and last the way back out. Without memory some are missing.
static void list_folder(Editor *editor) {
    Browser *browser = &editor->browser;
    char path[PATH_CAPACITY];
    NameArray names = {0};
    find_path(editor, ".", path);
    folder_list(path, &names);
    for (int32_t i = 0; i <= 2 * names.count; i++) {
        bool wants_folder = i >= names.count, is_way_out = i == 2 * names.count;
        const char *name = is_way_out ? ".." : names.items[i - (wants_folder ? names.count : 0)];
        find_path(editor, name, path);
        if (!is_way_out && (*name == '.' || (wants_folder ? path_kind(path) != PATH_FOLDER
                                                          : !is_picture(name) || path_kind(path) != PATH_FILE)))
            continue;
        BrowserEntry entry = {memory_duplicate_string(name), .is_folder = wants_folder};
        if (!entry.name || !ARRAY_PUSH(&browser->entries, entry))
            memory_free(entry.name);
    }
    folder_free_names(&names);
    browser->is_listed = true;
}

static void enter_folder(Browser *browser, const char *name) {
    size_t length = strlen(browser->folder), last = length ? length - 1 : 0;
    while (last > 0 && browser->folder[last - 1] != '/')
        last--;
    if (strcmp(name, "..") == 0 && length > 0 && strcmp(browser->folder + last, "../") != 0)
        browser->folder[last] = '\0';
    else if (length + strlen(name) + 1 < sizeof browser->folder)
        sprintf(browser->folder + length, "%s/", name);
    browser_forget(browser);
}

static void make_thumbnail(const Editor *editor, BrowserEntry *entry, int32_t size) {
    char path[PATH_CAPACITY];
    PixelBuffer picture;
    entry->is_read = true;
    find_path(editor, entry->name, path);
    if (picture_load(&picture, path, NULL).status != LOAD_DONE)
        return;
    int32_t longer = max_int(max_int(picture.width, picture.height), size);
    pixels_create_resized(&entry->thumbnail, &picture, max_int(picture.width * size / longer, 1),
                          max_int(picture.height * size / longer, 1));
    pixels_free(&picture);
}

// A small picture is enlarged by whole times.
static void draw_thumbnail(const Editor *editor, BrowserEntry *entry, PixelRect frame) {
    frame = ui_to_pixels(frame);
    if (!entry->is_read)
        make_thumbnail(editor, entry, frame.right - frame.left);
    const PixelBuffer *thumbnail = &entry->thumbnail;
    if (!thumbnail->pixels)
        return;
    int32_t zoom = max_int((frame.right - frame.left) / max_int(thumbnail->width, thumbnail->height), 1);
    int32_t x = (frame.left + frame.right - zoom * thumbnail->width) / 2,
            y = (frame.top + frame.bottom - zoom * thumbnail->height) / 2;
    sprite_draw(display_canvas(), &(CanvasSprite){thumbnail, pixels_bounds(thumbnail), IMAGE_NO_MASK, SPRITE_UNTINTED,
                                                  .path = simd_default_path(), .place = {zoom, 0, 0, zoom, x, y}});
}

static void draw_entry(const Editor *editor, BrowserEntry *entry, PixelRect cell, bool is_pointed) {
    PixelRect frame =
        pixel_rect((cell.left + cell.right - THUMBNAIL_SIZE) / 2, cell.top + MARGIN, THUMBNAIL_SIZE, THUMBNAIL_SIZE);
    fill_rect(cell, is_pointed ? SELECTED_FACE : CELL_FACE);
    if (entry->is_folder) {
        fill_rect((PixelRect){frame.left + 10, frame.top + 16, frame.left + 36, frame.top + 24}, FOLDER_COLOR);
        fill_rect((PixelRect){frame.left + 10, frame.top + 24, frame.right - 10, frame.bottom - 14}, FOLDER_COLOR);
    } else {
        draw_thumbnail(editor, entry, frame);
    }
    const char *label = strcmp(entry->name, "..") == 0 ? "Up" : entry->name;
    text_draw_from((PixelRect){cell.left + 2, frame.bottom, cell.right - 2, cell.bottom},
                   max_int((cell.left + cell.right - label_width(label)) / 2, cell.left + 2), WIDGET_TEXT, label);
}

bool browser_show(Editor *editor, const Pointer *pointer, PixelRect room) {
    Browser *browser = &editor->browser;
    Dialog *dialog = &editor->dialog;
    int32_t columns = (room.right - room.left) / BROWSER_CELL_WIDTH,
            rows = (room.bottom - room.top) / BROWSER_CELL_HEIGHT;
    if (!browser->is_listed)
        list_folder(editor);
    editor_scroll(pointer, room, &dialog->scroll, rows, (browser->entries.count + columns - 1) / columns, 1);
    for (int32_t place = 0; place < rows * columns && dialog->scroll * columns + place < browser->entries.count;
         place++) {
        BrowserEntry *entry = &browser->entries.items[dialog->scroll * columns + place];
        PixelRect cell = pixel_rect(room.left + place % columns * BROWSER_CELL_WIDTH,
                                    room.top + place / columns * BROWSER_CELL_HEIGHT, BROWSER_CELL_WIDTH - 4,
                                    BROWSER_CELL_HEIGHT - 4);
        bool is_pointed = pixel_rect_contains(cell, pointer->x, pointer->y);
        draw_entry(editor, entry, cell, is_pointed);
        if (!is_pointed || !pointer->was_pressed)
            continue;
        char name[PATH_CAPACITY];
        snprintf(name, sizeof name, "%s%s", browser->folder, entry->name);
        if (!entry->is_folder) {
            text_box_set(&dialog->box, name);
            return true;
        }
        enter_folder(browser, entry->name);
        dialog->scroll = 0;
    }
    return false;
}
