#include "client/ui/screens/worlds.h"

#include "common/os/installed.h"

#include <ctype.h>
#include <string.h>

#define FIRST_WORLD "campaign"

enum {
    MAX_LISTING_BYTES = 1 << 20 // of a file that is read only for a title
};

// NULL for a file that is missing or wrong, which the server will say more of.
static json_t *read_json(Vfs *vfs, const char *world, const char *folder, const char *name) {
    Path path;
    Buffer text = {0};
    bool ok = vfs && path_format(&path, &(Error){0}, "%s/%s%s.json", world, folder, name) &&
              vfs_read(vfs, path.text, MAX_LISTING_BYTES, &text, &(Error){0});
    Bytes json = text_skip_bom(buffer_bytes(&text));
    json_t *root = ok ? json_loadb((const char *)json.data, json.size, 0, NULL) : NULL;
    buffer_free(&text);
    return root;
}

static const char *translated(const json_t *world, const json_t *words, const char *key) {
    const char *text = json_string_value(json_object_get(world, key));
    const char *own = text ? json_string_value(json_object_get(words, text)) : NULL;
    return own ? own : text ? text : "";
}

// A zip that cannot be opened says why, in place of what it is about.
static void describe(ListedWorld *world, const char *path, const char *language) {
    Error error;
    Vfs *vfs = vfs_open(path, &error);
    json_t *root = read_json(vfs, path, "", "world");
    json_t *words = read_json(vfs, path, "lang/", language);
    TEXT_COPY(world->title, translated(root, words, "title"));
    TEXT_COPY(world->about, vfs ? translated(root, words, "about") : error.text);
    if (!world->title[0]) {
        TEXT_COPY(world->title, path_file_name(path));
        world->title[0] = (char)toupper((unsigned char)world->title[0]);
        if (path_ends_with(world->title, ARCHIVE_ENDING)) {
            *strrchr(world->title, '.') = '\0';
        }
    }
    text_make_plain(world->title);
    text_make_prose(world->about);
    json_decref(root);
    json_decref(words);
    vfs_close(vfs);
}

static void add_shipped(Worlds *worlds, const char *folder, const char *name,
                        const char *language) {
    Path path;
    Path save;
    Error ignored;
    if (worlds->count == MAX_LISTED_WORLDS || strlen(name) > MAX_LABEL_BYTES ||
        !path_format(&path, &ignored, "%s%s/world.json", folder, name) || !file_exists(path.text)) {
        return;
    }
    *strrchr(path.text, '/') = '\0';
    ListedWorld *world = &worlds->all[worlds->count++];
    *world = (ListedWorld){0};
    TEXT_COPY(world->name, name);
    describe(world, path.text, language);
    world->has_save = path_format(&path, &ignored, "saves/%s.sqlite", name) &&
                      path_of_data_file(&save, path.text, &ignored) && file_exists(save.text);
}

// A save's label ends with a line that says where its world is.
static Buffer read_labels(void) {
    Buffer labels = {0};
    Path folder;
    Folder files = {0};
    Error ignored;
    if (path_of_data_file(&folder, "saves/", &ignored)) {
        folder_list(folder.text, &files, &ignored);
    }
    buffer_format(&labels, "\n");
    for (int i = 0; i < files.count; i++) {
        Path path;
        Buffer text = {0};
        if (path_ends_with(files.names[i], ".sqlite.world") &&
            path_beside(&path, folder.text, files.names[i], &ignored) &&
            file_read(path.text, 3 * sizeof path, &text, &ignored)) {
            buffer_format(&labels, "%s", (const char *)text.bytes);
        }
        buffer_free(&text);
    }
    folder_free(&files);
    return labels;
}

static void add_own(Worlds *worlds, const char *folder, const Folder *list, const char *labels,
                    const char *language) {
    for (int i = 0; i < list->count && worlds->count < MAX_LISTED_WORLDS; i++) {
        ListedWorld *world = &worlds->all[worlds->count];
        Path place;
        Path line;
        Error ignored;
        if (path_beside(&world->path, folder, list->names[i], &ignored) &&
            vfs_is_world(world->path.text) && strcmp(list->names[i], "__MACOSX") != 0 &&
            path_format(&line, &ignored, WORLDS_FOLDER "%s", list->names[i])) {
            TEXT_COPY(world->name, line.text);
            text_make_plain(world->name);
            describe(world, world->path.text, language);
            world->has_save = path_resolve(&place, world->path.text, &ignored) &&
                              path_format(&line, &ignored, "\n%s\n", place.text) &&
                              strstr(labels, line.text);
            worlds->count++;
        }
    }
}

void worlds_look(Worlds *worlds, const char *language) {
    Path path;
    Folder list = {0};
    Error ignored; // the list is then empty, and the screen says so
    worlds->count = worlds->first_shown = 0;
    if (path_beside_program(&path, SHIPPED_FOLDER, &ignored) &&
        folder_list_folders(path.text, &list, &ignored)) {
        add_shipped(worlds, path.text, FIRST_WORLD, language);
        for (int i = 0; i < list.count; i++) {
            if (strcmp(list.names[i], FIRST_WORLD) != 0) {
                add_shipped(worlds, path.text, list.names[i], language);
            }
        }
    }
    folder_free(&list);
    Buffer labels = read_labels();
    for (int pass = 0; pass < 2 && path_of_data_file(&path, WORLDS_FOLDER, &ignored); pass++) {
        (pass == 0 ? folder_list_folders : folder_list)(path.text, &list, &ignored);
        add_own(worlds, path.text, &list, (const char *)labels.bytes, language);
        folder_free(&list);
    }
    buffer_free(&labels);
}

int worlds_find(const Worlds *worlds, const char *name) {
    for (int i = 0; i < worlds->count; i++) {
        if (strcmp(worlds->all[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

int worlds_to_continue(const Worlds *worlds, const char *name) {
    int found = -1;
    for (int i = 0; i < worlds->count; i++) {
        found = worlds->all[i].has_save && (found < 0 || strcmp(worlds->all[i].name, name) == 0)
                    ? i
                    : found;
    }
    return found;
}
