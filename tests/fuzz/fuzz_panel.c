// A server's widgets, in any order. Whatever the client then shows is whole, and makes valid JSON.
#include "client/core/status.h"
#include "protocol/codec/json_out.h"
#include "protocol/codec/json_panel.h"
#include "protocol/codec/json_read.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>

static void check_shown(const Status *status) {
    for (int slot = 0; slot < PANEL_SLOT_COUNT; slot++) {
        assert(panel_check(&status->panels[slot], (PanelSlot)slot, &(Error){0}));
    }
    Buffer line = {0};
    out_open(&line, NULL, '{');
    out_gauges(&line, &status->panels[SLOT_OF_GAUGES], 1000);
    out_panel(&line, &status->panels[SLOT_OF_PANEL]);
    out_close(&line, '}');
    json_t *parsed = json_parse(buffer_bytes(&line), &(Error){0});
    assert(parsed);
    json_decref(parsed);
    buffer_free(&line);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Reader *reader = reader_create(FROM_SERVER);
    Status *status = ALLOC(Status, 1);
    Message message;
    for (Bytes rest = {data, size};
         rest.size > 0 && reader_next(reader, &rest, &message, &(Error){0});) {
        if (message.type == MESSAGE_WIDGET || message.type == MESSAGE_PANEL) {
            status_take(status, &message);
            check_shown(status);
        }
    }
    status_free(status);
    free(status);
    reader_destroy(reader);
    return 0;
}
