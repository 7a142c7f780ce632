#include "server/formats/tiled/layers.h"

#include "common/base/scalar.h"
#include "common/base/text.h"
#include "server/formats/tiled/documents.h"
#include "server/formats/tiled/node.h"

#include <string.h>

static const char *const STRONG_WORDS[] = {"collision", "collisions", "collide",
                                           "collides",  "collider",   "colliders",
                                           "blocking",  "blocked",    "solid"};
static const char *const WEAK_WORDS[] = {"wall", "walls", "obstacle", "obstacles", "boundaries"};
static const char *const NEGATIONS[] = {"no", "non", "not"};

typedef struct LayerWalk {
    Layers *layers;
    char *names[MAX_NAMED_LAYERS]; // from wall_layers
    bool found[MAX_NAMED_LAYERS];
    int name_count;
    Error *error;
} LayerWalk;

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

// Words end at anything but a letter, and where lower case turns to upper: "noCollision_2".
static const char *next_word(const char *name, char *word, size_t capacity) {
    while (*name && !is_lower(*name) && !is_upper(*name)) {
        name++;
    }
    size_t length = 0;
    while (is_lower(name[length]) ||
           (is_upper(name[length]) && !(length > 0 && is_lower(name[length - 1])))) {
        length++;
    }
    size_t kept = length < capacity ? length : capacity - 1;
    memcpy(word, name, kept);
    word[kept] = '\0';
    return length > 0 ? name + length : NULL;
}

static void read_name(Layer *layer, const char *name) {
    char word[16];
    for (bool negated = false; (name = next_word(name, word, sizeof word));
         negated = text_find(word, NEGATIONS, COUNT_OF(NEGATIONS)) >= 0) {
        layer->traits.wall |=
            !negated && text_find(word, STRONG_WORDS, COUNT_OF(STRONG_WORDS)) >= 0;
        layer->weak |= !negated && text_find(word, WEAK_WORDS, COUNT_OF(WEAK_WORDS)) >= 0;
    }
}

// `layer` starts as a copy of its group.
static bool read_layer(LayerWalk *walker, Layer *layer) {
    double x = 0;
    double y = 0;
    if (!node_number(layer->node, "offsetx", &x, walker->error) ||
        !node_number(layer->node, "offsety", &y, walker->error) ||
        !properties_read_traits(json_object_get(layer->node, "properties"), &layer->traits,
                                walker->error)) {
        return false;
    }
    layer->offset_x += x;
    layer->offset_y += y;
    read_name(layer, node_text(layer->node, "name"));
    read_name(layer, node_text(layer->node, "class"));
    char *name = text_trimmed_copy(node_text(layer->node, "name"));
    for (int i = 0; i < walker->name_count; i++) {
        if (text_equal_folded(walker->names[i], name)) {
            layer->named = walker->found[i] = true;
        }
    }
    free(name);
    return true;
}

bool layer_is_of_type(const json_t *node, const char *type, const char *telling_key) {
    const char *declared = node_text(node, "type");
    return declared[0] ? strcmp(declared, type) == 0 : json_object_get(node, telling_key) != NULL;
}

static bool read_group(LayerWalk *walker, const Layer *group, int depth) {
    const json_t *list;
    if (depth > MAX_NESTING) {
        error_format(walker->error, "the nesting is over the limit of %d", MAX_NESTING);
        return node_fail_at(group->node, "group", walker->error);
    }
    if (!node_list(group->node, "layers", &list, walker->error)) {
        return node_fail_at(group->node, depth ? "group" : "map", walker->error);
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        Layer layer = *group;
        layer.node = json_array_get(list, i);
        layer.has_tiles = layer_is_of_type(layer.node, "tilelayer", "data");
        if (!read_layer(walker, &layer)) {
            return node_fail_at(layer.node, "layer", walker->error);
        }
        if (layer.has_tiles || layer_is_of_type(layer.node, "objectgroup", "objects")) {
            *APPEND(walker->layers->all, walker->layers->count) = layer;
        } else if (layer_is_of_type(layer.node, "group", "layers") &&
                   !read_group(walker, &layer, depth + 1)) {
            return false;
        }
    }
    return true;
}

static bool split_names(LayerWalk *walker, const char *list) {
    while (*list) {
        size_t length = strcspn(list, ",\r\n");
        Bytes name = text_trim((Bytes){(const uint8_t *)list, length});
        list += length + (list[length] != '\0');
        if (name.size > 0 && walker->name_count == MAX_NAMED_LAYERS) {
            return FAIL(walker->error, "wall_layers has over the limit of %d names",
                        MAX_NAMED_LAYERS);
        }
        if (name.size > 0) {
            walker->names[walker->name_count++] = alloc_text_from(name);
        }
    }
    return true;
}

bool layers_read(Layers *layers, const json_t *map, const char *wall_layers, Error *error) {
    LayerWalk walker = {.layers = layers, .error = error};
    bool ok = split_names(&walker, wall_layers) && read_group(&walker, &(Layer){.node = map}, 0);
    for (int i = 0; i < walker.name_count; i++) {
        ok = ok && (walker.found[i] ||
                    FAIL(error, "wall_layers names '%.60s', but there is no such layer",
                         walker.names[i]));
        free(walker.names[i]);
    }
    return ok;
}
