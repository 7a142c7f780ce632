#include "protocol/codec/json_out.h"

#define UNITS_IN_ONE UINT64_C(10000000000000) // as many decimals as a real may need

static void end(Buffer *out, const uint8_t *at) {
    out->size = (size_t)(at - out->bytes);
}

void out_put_mark(Buffer *out, char mark) {
    *(out->size < out->capacity ? out->bytes + out->size : buffer_reserve(out, 1)) = (uint8_t)mark;
    out->size++;
}

// Returns where it ends.
static uint8_t *put_whole(uint8_t *at, bool is_negative, uint64_t size) {
    *at = '-';
    at += is_negative + 1;
    for (uint64_t left = size; left >= 10; left /= 10) {
        at++;
    }
    uint8_t *digit = at;
    for (; size >= 10; size /= 10) {
        *--digit = (uint8_t)('0' + size % 10);
    }
    digit[-1] = (uint8_t)('0' + size);
    return at;
}

void out_put_int(Buffer *out, int64_t value) {
    end(out, put_whole(out->bytes + out->size, value < 0,
                       value < 0 ? -(uint64_t)value : (uint64_t)value));
}

void out_put_bool(Buffer *out, bool value) {
    memcpy(out->bytes + out->size, value ? "true" : "false", 5);
    out->size += value ? 4 : 5;
}

void out_put_value(Buffer *out, json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    buffer_append(out, text ? text : "null", text ? strlen(text) : 4);
    free(text);
    json_decref(value);
}

// Most are names, which are short and need no escaping.
void out_put_text(Buffer *out, const char *text) {
    uint8_t *at = out->bytes + out->size;
    int length = 0;
    for (; text && length < LONGEST_NUMBER - 2 && text[length] >= ' ' && text[length] <= '~' &&
           text[length] != '"' && text[length] != '\\';
         length++) {
        at[length + 1] = (uint8_t)text[length];
    }
    if (!text) {
        buffer_append(out, "null", 4);
    } else if (text[length]) {
        out_put_value(out, json_string(text));
    } else {
        at[0] = at[length + 1] = '"';
        end(out, at + length + 2);
    }
}

void out_text_if(Buffer *out, const char *key, const char *text) {
    if (text && text[0]) {
        out_text(out, key, text);
    }
}

// Nine digits tell any two floats apart.
void out_put_real(Buffer *out, float value) {
    double size = fabsf(value);
    if (!(size < 1e8) || (size < 1e-5 && size > 0)) {
        out_put_value(out, json_real(value));
        return;
    }
    double scale = 1e4;
    uint64_t unit = UNITS_IN_ONE / 10000;
    if ((float)((double)(int64_t)(size * scale + 0.5) / scale) != size) {
        for (; size * scale < 1e8; unit /= 10) {
            scale *= 10;
        }
    }
    int64_t digits = (int64_t)(size * scale + 0.5);
    int64_t whole = (int64_t)((double)digits / scale);
    uint8_t *at = put_whole(out->bytes + out->size, value < 0, (uint64_t)whole);
    *at++ = '.';
    uint64_t left = (uint64_t)(digits - whole * (int64_t)scale) * unit;
    do {
        *at++ = (uint8_t)('0' + left / (UNITS_IN_ONE / 10));
        left = left % (UNITS_IN_ONE / 10) * 10;
    } while (left > 0);
    end(out, at);
}

void out_put_point(Buffer *out, Vec2 point) {
    out_put_mark(out, '[');
    out_real(out, NULL, point.x);
    out_real(out, NULL, point.y);
    out_put_mark(out, ']');
}

bool out_line(Buffer *out, FILE *stream) {
    out_close(out, '\n');
    bool ok = fwrite(out->bytes, out->size, 1, stream) == 1;
    out->size = 0;
    return ok;
}
