#include "server/formats/tiled/document_xml.h"

#include "common/base/scalar.h"
#include "common/base/text.h"
#include "protocol/types/level.h"
#include "server/formats/tiled/node.h"

#include <expat.h>
#include <string.h>

enum {
    MAX_DEPTH = MAX_NESTING + 8,
    FEED_BYTES = 1 << 20,
    TAIL_BYTES = 4096
};

typedef enum XmlAction {
    APPEND_TO, // a new node, at the end of its parent's list `key`
    SET,       // a new node, as its parent's `key`
    THROUGH,   // its children belong to its parent
    FLAG,      // sets its parent's `key`, to its points if it has any
    IMAGE,     // gives its parent an image
    DATA,
    CELL,
} XmlAction;

typedef struct Rule {
    const char *parent, *element; // a NULL parent is any
    XmlAction action;
    const char *key, *type;
} Rule;

// Any other element means nothing to the game, and is skipped with all that is in it.
static const Rule RULES[] = {
    {"data", "tile", CELL, NULL, NULL},
    {"chunk", "tile", CELL, NULL, NULL},
    {"objectgroup", "object", APPEND_TO, "objects", NULL},
    {NULL, "properties", THROUGH, NULL, NULL},
    {"properties", "property", APPEND_TO, "properties", NULL},
    {"property", "item", APPEND_TO, "properties", NULL},
    {"item", "item", APPEND_TO, "properties", NULL},
    {"map", "tileset", APPEND_TO, "tilesets", NULL},
    {"template", "tileset", SET, "tileset", NULL},
    {"template", "object", SET, "object", NULL},
    {"tileset", "tile", APPEND_TO, "tiles", NULL},
    {"tileset", "tileoffset", SET, "tileoffset", NULL},
    {"tile", "image", IMAGE, NULL, NULL},
    {"tileset", "image", IMAGE, NULL, NULL},
    {"imagelayer", "image", IMAGE, NULL, NULL},
    {"tile", "animation", THROUGH, NULL, NULL},
    {"animation", "frame", APPEND_TO, "animation", NULL},
    {"tile", "objectgroup", SET, "objectgroup", NULL}, // collision shapes, and not a layer
    {"map", "layer", APPEND_TO, "layers", "tilelayer"},
    {"map", "objectgroup", APPEND_TO, "layers", "objectgroup"},
    {"map", "imagelayer", APPEND_TO, "layers", "imagelayer"},
    {"map", "group", APPEND_TO, "layers", "group"},
    {"group", "layer", APPEND_TO, "layers", "tilelayer"},
    {"group", "objectgroup", APPEND_TO, "layers", "objectgroup"},
    {"group", "imagelayer", APPEND_TO, "layers", "imagelayer"},
    {"group", "group", APPEND_TO, "layers", "group"},
    {"layer", "data", DATA, NULL, NULL},
    {"data", "chunk", APPEND_TO, "chunks", NULL},
    {"object", "ellipse", FLAG, "ellipse", NULL},
    {"object", "point", FLAG, "point", NULL},
    {"object", "text", FLAG, "text", NULL},
    {"object", "polygon", FLAG, "polygon", NULL},
    {"object", "polyline", FLAG, "polyline", NULL},
};

// An element that is open.
typedef struct Frame {
    const char *element; // NULL if it is being skipped
    json_t *node;
    Buffer text;
    bool keeps_text, has_cells;
    bool defers_objects; // an object layer, whose objects are for now only counted
    XML_Index start;
} Frame;

typedef struct XmlBuilder {
    Documents *documents;
    XML_Parser parser;
    Bytes text;
    int first_line;
    ObjectVisitor *visit; // if the text is one object layer, being read a second time
    void *context;
    int64_t object_bytes; // spent on the object being read
    json_t *root;
    int depth;
    Frame frames[MAX_DEPTH + 1];
    Error *error;
    bool failed, error_is_placed;
} XmlBuilder;

static void stop(XmlBuilder *builder) {
    builder->failed = true;
    XML_StopParser(builder->parser, XML_FALSE);
}

static const char *attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return NULL;
}

static void spend(XmlBuilder *builder, int64_t tree_bytes) {
    builder->object_bytes += tree_bytes;
    if (!documents_spend(builder->documents, tree_bytes, builder->error)) {
        stop(builder);
    }
}

static void set_text(XmlBuilder *builder, json_t *node, const char *key, const char *value) {
    if (value) {
        json_object_set_new(node, key, json_string(value));
        spend(builder, TREE_MEMBER_BYTES + (int64_t)strlen(value));
    }
}

static json_t *make_node(XmlBuilder *builder, const char **attributes, const char *type) {
    json_t *node =
        json_pack("{sI}", LINE_KEY,
                  (json_int_t)XML_GetCurrentLineNumber(builder->parser) + builder->first_line - 1);
    for (; *attributes; attributes += 2) {
        set_text(builder, node, attributes[0], attributes[1]);
    }
    set_text(builder, node, "type", type);
    spend(builder, TREE_OBJECT_BYTES + TREE_MEMBER_BYTES);
    return node;
}

static void append_node(json_t *parent, const char *key, json_t *node) {
    if (!json_is_array(json_object_get(parent, key))) {
        json_object_set_new(parent, key, json_array());
    }
    json_array_append_new(json_object_get(parent, key), node);
}

// <tile> children become the text that CSV would have been.
static void add_cell(Frame *data, const char *gid) {
    data->text.size = data->has_cells ? data->text.size : 0;
    buffer_append(&data->text, ",", data->has_cells);
    buffer_append(&data->text, gid ? gid : "0", gid ? strlen(gid) : 1);
    data->has_cells = true;
}

static void act(XmlBuilder *builder, const Rule *rule, const char **attributes, Frame *parent,
                Frame *frame) {
    if (rule->action == APPEND_TO || rule->action == SET) {
        frame->node = make_node(builder, attributes, rule->type);
        frame->keeps_text =
            strcmp(rule->key, "properties") == 0 || strcmp(rule->key, "chunks") == 0;
        frame->defers_objects = rule->type && strcmp(rule->type, "objectgroup") == 0;
        frame->start = XML_GetCurrentByteIndex(builder->parser);
    }
    if (rule->action == APPEND_TO) {
        append_node(parent->node, rule->key, frame->node);
    } else if (rule->action == SET) {
        json_object_set_new(parent->node, rule->key, frame->node);
    } else if (rule->action == FLAG) {
        const char *points = attribute(attributes, "points");
        set_text(builder, parent->node, rule->key, points ? points : "");
    } else if (rule->action == IMAGE) {
        set_text(builder, parent->node, "image", attribute(attributes, "source"));
        set_text(builder, parent->node, "transparentcolor", attribute(attributes, "trans"));
        set_text(builder, parent->node, "imagewidth", attribute(attributes, "width"));
        set_text(builder, parent->node, "imageheight", attribute(attributes, "height"));
    } else if (rule->action == DATA) {
        set_text(builder, parent->node, "encoding", attribute(attributes, "encoding"));
        set_text(builder, parent->node, "compression", attribute(attributes, "compression"));
        frame->keeps_text = true;
    } else if (rule->action == CELL) {
        add_cell(parent, attribute(attributes, "gid"));
        frame->element = NULL;
    }
}

static void open_root(XmlBuilder *builder, const char *element, const char **attributes) {
    static const char *const KINDS[] = {"map", "tileset", "template", "objectgroup"};
    Frame *frame = &builder->frames[1];
    builder->root = frame->node = make_node(builder, attributes, element);
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        frame->element = strcmp(element, KINDS[i]) == 0 ? KINDS[i] : frame->element;
    }
    // A map that is too large is refused now, and not after megabytes of its tiles.
    double width = 0;
    double height = 0;
    bool finite_map = strcmp(element, "map") == 0 && !node_is_true(frame->node, "infinite");
    if (finite_map &&
        (!node_number(frame->node, "width", &width, builder->error) ||
         !node_number(frame->node, "height", &height, builder->error) ||
         !level_check_size((int64_t)fmax(width, 1), (int64_t)fmax(height, 1), 1, builder->error))) {
        stop(builder);
    }
}

static void on_start(void *context, const char *element, const char **attributes) {
    XmlBuilder *builder = context;
    if (builder->depth == MAX_DEPTH) {
        error_format(builder->error, "the nesting is over the limit of %d", MAX_NESTING);
        stop(builder);
    }
    if (builder->failed) {
        return;
    }
    Frame *parent = &builder->frames[builder->depth++];
    parent[1] = (Frame){.node = parent->node};
    if (builder->depth == 1) {
        open_root(builder, element, attributes);
    }
    if (parent->defers_objects && strcmp(element, "object") == 0) {
        if (!documents_count_objects(builder->documents, 1, builder->error)) {
            stop(builder);
        }
        return;
    }
    for (const Rule *rule = RULES; parent->element && rule < RULES + COUNT_OF(RULES); rule++) {
        if (strcmp(element, rule->element) == 0 &&
            (!rule->parent || strcmp(parent->element, rule->parent) == 0)) {
            parent[1].element = rule->element;
            act(builder, rule, attributes, parent, &parent[1]);
            return;
        }
    }
}

static void on_text(void *context, const char *text, int size) {
    XmlBuilder *builder = context;
    Frame *frame = &builder->frames[builder->depth];
    if (frame->keeps_text && !frame->has_cells) { // it comes in pieces
        buffer_append(&frame->text, text, (size_t)size);
    }
}

static void defer_objects(XmlBuilder *builder, const Frame *layer) {
    Documents *documents = builder->documents;
    XML_Index end =
        XML_GetCurrentByteIndex(builder->parser) + XML_GetCurrentByteCount(builder->parser);
    json_object_set_new(layer->node, "objects", json_pack("{si}", BLOB_KEY, documents->blob_count));
    *APPEND(documents->blobs, documents->blob_count) =
        (Blob){{builder->text.data + layer->start, (size_t)(end - layer->start)},
               {0},
               (int)json_integer_value(json_object_get(layer->node, LINE_KEY))};
    spend(builder, TREE_OBJECT_BYTES + 2 * TREE_MEMBER_BYTES);
}

static void hand_over_object(XmlBuilder *builder, const json_t *object) {
    if (!builder->visit(builder->context, object, builder->error)) {
        builder->error_is_placed = true;
        stop(builder);
    }
    json_object_del(builder->root, "objects");
    builder->documents->tree_bytes -= builder->object_bytes;
    builder->object_bytes = 0;
}

static void on_end(void *context, const char *element) {
    XmlBuilder *builder = context;
    if (builder->failed) {
        return;
    }
    Frame *frame = &builder->frames[builder->depth--];
    if (frame->keeps_text && (strcmp(element, "data") == 0 || strcmp(element, "chunk") == 0)) {
        json_object_set_new(frame->node, "data",
                            json_pack("{si}", BLOB_KEY, builder->documents->blob_count));
        APPEND(builder->documents->blobs, builder->documents->blob_count)->owned = frame->text;
        frame->text = (Buffer){0};
        spend(builder, TREE_OBJECT_BYTES + 2 * TREE_MEMBER_BYTES);
    } else if (frame->keeps_text && !json_object_get(frame->node, "value")) { // a multi-line string
        buffer_append(&frame->text, "", 1);
        set_text(builder, frame->node, "value", (const char *)frame->text.bytes);
    } else if (frame->defers_objects) {
        defer_objects(builder, frame);
    } else if (builder->visit && builder->depth == 1 && strcmp(element, "object") == 0) {
        hand_over_object(builder, frame->node);
    }
    buffer_free(&frame->text);
}

// Entities could make a small file into a huge one, or name another to be read. Tiled writes none.
// A DOCTYPE's own DTD is never fetched, since no handler for that is set.
static void on_doctype(void *context, const char *name, const char *system, const char *public_id,
                       int has_declarations) {
    XmlBuilder *builder = context;
    (void)name, (void)system, (void)public_id;
    if (has_declarations) {
        error_format(builder->error,
                     "a DOCTYPE with its own entities or other declarations is not allowed");
        stop(builder);
    }
}

// Saves parsing megabytes only to find that the end is missing.
static bool lacks_its_end(Bytes text) {
    while (text.size > 0 && text.data[text.size - 1] <= ' ') {
        text.size--;
    }
    Bytes tail = bytes_after(text, text.size > FEED_BYTES ? text.size - TAIL_BYTES : 0);
    return text.size > FEED_BYTES && !memmem(tail.data, tail.size, "</map", 5) &&
           !memmem(tail.data, tail.size, "</tileset", 9) && !memmem(tail.data, tail.size, "-->", 3);
}

static void on_declaration(void *context, const char *version, const char *encoding,
                           int standalone) {
    Documents *documents = ((XmlBuilder *)context)->documents;
    (void)version, (void)standalone;
    if (encoding && !documents->trees) { // the map is the first to be read
        TEXT_COPY(documents->xml_encoding, encoding);
    }
}

static bool refuse(const XmlBuilder *builder, bool is_at_the_end) {
    if (is_at_the_end && !builder->failed) {
        error_format(builder->error, "the file is cut short");
    } else if (!builder->failed) {
        error_format(builder->error, "not valid XML: %s",
                     XML_ErrorString(XML_GetErrorCode(builder->parser)));
    }
    int line = (int)XML_GetCurrentLineNumber(builder->parser) + builder->first_line - 1;
    return !builder->error_is_placed && FAIL_AT(builder->error, "line %d", line);
}

// In pieces, since expat copies what it is given.
static bool feed(XmlBuilder *builder, Bytes text) {
    for (size_t size; text.size > 0; text = bytes_after(text, size)) {
        size = text.size < FEED_BYTES ? text.size : FEED_BYTES;
        if (XML_Parse(builder->parser, (const char *)text.data, (int)size, false) !=
            XML_STATUS_OK) {
            return refuse(builder, false);
        }
    }
    return XML_Parse(builder->parser, "", 0, true) == XML_STATUS_OK || refuse(builder, true);
}

static json_t *build(XmlBuilder *builder, const char *encoding) {
    builder->parser = XML_ParserCreate(encoding);
    XML_SetUserData(builder->parser, builder);
    XML_SetElementHandler(builder->parser, on_start, on_end);
    XML_SetCharacterDataHandler(builder->parser, on_text);
    XML_SetStartDoctypeDeclHandler(builder->parser, on_doctype);
    XML_SetXmlDeclHandler(builder->parser, on_declaration);
    if (!feed(builder, builder->text)) {
        json_decref(builder->root);
        builder->root = NULL;
    }
    for (int i = 0; i <= builder->depth; i++) {
        buffer_free(&builder->frames[i].text);
    }
    XML_ParserFree(builder->parser);
    return builder->root;
}

json_t *document_from_xml(Documents *documents, Bytes text, Error *error) {
    if (lacks_its_end(text)) {
        error_format(error, "the file is cut short: its last line does not close it");
        return NULL;
    }
    return build(
        &(XmlBuilder){.documents = documents, .text = text, .first_line = 1, .error = error}, NULL);
}

bool document_each_xml_object(Documents *documents, Blob blob, ObjectVisitor *visit, void *context,
                              Error *error) {
    XmlBuilder builder = {.documents = documents,
                          .text = blob.text,
                          .first_line = blob.line,
                          .visit = visit,
                          .context = context,
                          .error = error};
    json_t *layer = build(&builder, documents->xml_encoding[0] ? documents->xml_encoding : NULL);
    bool ok = layer != NULL;
    json_decref(layer);
    return ok;
}
