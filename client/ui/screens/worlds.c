#include "client/ui/screens/worlds.h"

#include "common/base/alloc.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/os/disk.h"
#include "common/os/file.h"
#include "common/os/folder.h"
#include "common/os/path.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

#define FIRST_WORLD "campaign"

// NULL for a file that is missing or wrong, which the server will say more of.
static json_t *read_json(const Path *path) {
    Buffer text = {0};
    bool ok = file_read(path->text, MAX_FILE_BYTES, &text, &(Error){0});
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

static void add_world(Worlds *worlds, const char *folder, const char *name, const char *language) {
    Path path;
    Path save;
    Error ignored;
    if (worlds->count == MAX_LISTED_WORLDS || strlen(name) > MAX_LABEL_BYTES ||
        !path_format(&path, &ignored, "%s/%s/world.json", folder, name) ||
        !file_exists(path.text)) {
        return;
    }
    json_t *root = read_json(&path);
    json_t *words = path_format(&path, &ignored, "%s/%s/lang/%s.json", folder, name, language)
                        ? read_json(&path)
                        : NULL;
    ListedWorld *world = &worlds->all[worlds->count++];
    TEXT_COPY(world->name, name);
    TEXT_COPY(world->title, translated(root, words, "title"));
    TEXT_COPY(world->about, translated(root, words, "about"));
    if (!world->title[0]) {
        TEXT_COPY(world->title, name);
        world->title[0] = (char)toupper((unsigned char)name[0]);
    }
    text_make_plain(world->title);
    text_make_prose(world->about);
    world->has_save = path_format(&path, &ignored, "saves/%s.sqlite", name) &&
                      path_of_data_file(&save, path.text, &ignored) && file_exists(save.text);
    json_decref(root);
    json_decref(words);
}

void worlds_look(Worlds *worlds, const char *language) {
    Path path;
    Folder folder = {0};
    Error ignored; // the list is then empty, and the screen says so
    worlds->count = 0;
    if (path_beside_program(&path, "../share/sortie", &ignored) &&
        folder_list_folders(path.text, &folder, &ignored)) {
        add_world(worlds, path.text, FIRST_WORLD, language);
        for (int i = 0; i < folder.count; i++) {
            if (strcmp(folder.names[i], FIRST_WORLD) != 0) {
                add_world(worlds, path.text, folder.names[i], language);
            }
        }
    }
    folder_free(&folder);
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
