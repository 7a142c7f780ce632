#include "protocol/codec/json_out.h"

#include <string.h>

enum {
    LONGEST_NUMBER = 32,
    LONGEST_KEY = 64, // with its comma, quotes and colon
};

// Returns where the value goes, with that much room.
static char *begin(Buffer *out, const char *key, size_t room) {
    bool has_room = out->size + LONGEST_KEY + room < out->capacity;
    char *at =
        (char *)(has_room ? out->bytes + out->size : buffer_reserve(out, LONGEST_KEY + room));
    if (out->size > 0 && at[-1] != '{' && at[-1] != '[' && at[-1] != '\n') {
        *at++ = ',';
    }
    if (key) {
        for (*at++ = '"'; *key;) {
            *at++ = *key++;
        }
        *at++ = '"';
        *at++ = ':';
    }
    return at;
}

static void end(Buffer *out, const char *at) {
    out->size = (size_t)(at - (char *)out->bytes);
}

static void put_raw(Buffer *out, const char *key, const char *text) {
    size_t length = strlen(text);
    end(out, (char *)memcpy(begin(out, key, length + 1), text, length + 1) + length);
}

void out_open(Buffer *out, const char *key, char bracket) {
    char *at = begin(out, key, 1);
    *at = bracket;
    end(out, at + 1);
}

void out_close(Buffer *out, char bracket) {
    *buffer_reserve(out, 1) = (uint8_t)bracket;
    out->size++;
}

// With a point before the last `decimals` digits, unless that is none.
static void put_decimal(Buffer *out, const char *key, int64_t value, int decimals) {
    char digits[2 * LONGEST_NUMBER] = "";
    char *last = digits + LONGEST_NUMBER;
    char *first = last;
    uint64_t left = value < 0 ? -(uint64_t)value : (uint64_t)value;
    for (int place = 0; place < decimals; place++, left /= 10) {
        *--first = (char)('0' + left % 10);
    }
    while (last > first + 1 && last[-1] == '0') {
        last--;
    }
    if (decimals > 0) {
        *--first = '.';
    }
    do {
        *--first = (char)('0' + left % 10);
    } while ((left /= 10) > 0);
    if (value < 0) {
        *--first = '-';
    }
    // A copy of a fixed size needs no call.
    end(out,
        (char *)memcpy(begin(out, key, LONGEST_NUMBER), first, LONGEST_NUMBER) + (last - first));
}

void out_int(Buffer *out, const char *key, int64_t value) {
    put_decimal(out, key, value, 0);
}

void out_bool(Buffer *out, const char *key, bool value) {
    put_raw(out, key, value ? "true" : "false");
}

void out_value(Buffer *out, const char *key, json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    put_raw(out, key, text ? text : "null");
    free(text);
    json_decref(value);
}

void out_text(Buffer *out, const char *key, const char *text) {
    size_t length = 0;
    while (text && text[length] >= ' ' && text[length] <= '~' && text[length] != '"' &&
           text[length] != '\\') {
        length++;
    }
    if (!text || text[length]) {
        out_value(out, key, text ? json_string(text) : json_null());
        return;
    }
    char *at = begin(out, key, length + 2);
    at[0] = at[length + 1] = '"';
    memcpy(at + 1, text, length);
    end(out, at + length + 2);
}

void out_text_if(Buffer *out, const char *key, const char *text) {
    if (text && text[0]) {
        out_text(out, key, text);
    }
}

// Nine digits tell any two floats apart.
void out_real(Buffer *out, const char *key, float value) {
    double size = fabsf(value);
    if (!(size < 1e8) || (size < 1e-5 && size > 0)) {
        out_value(out, key, json_real(value));
        return;
    }
    int decimals = 4;
    double scale = 1e4;
    if ((float)((double)(int64_t)(size * scale + 0.5) / scale) != size) {
        for (; size * scale < 1e8; decimals++) {
            scale *= 10;
        }
    }
    int64_t digits = (int64_t)(size * scale + 0.5);
    put_decimal(out, key, value < 0 ? -digits : digits, decimals);
}

void out_point(Buffer *out, const char *key, Vec2 point) {
    out_open(out, key, '[');
    out_real(out, NULL, point.x);
    out_real(out, NULL, point.y);
    out_close(out, ']');
}

bool out_line(Buffer *out, FILE *stream) {
    out_close(out, '\n');
    bool ok = fwrite(out->bytes, out->size, 1, stream) == 1;
    out->size = 0;
    return ok;
}
