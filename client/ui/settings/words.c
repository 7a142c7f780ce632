#include "client/ui/settings/words.h"

#include "common/base/scalar.h"
#include "common/base/text.h"

#include <string.h>

typedef struct BuiltIn {
    const char *language, *json;
} BuiltIn;

static const BuiltIn CATALOGUES[] = {
#include "catalogues.inc" // made by CMake
};

static json_t *load(const char *language) {
    for (int i = 0; i < COUNT_OF(CATALOGUES); i++) {
        if (text_equal_folded(language, CATALOGUES[i].language)) {
            return json_loads(CATALOGUES[i].json, 0, NULL);
        }
    }
    return NULL;
}

static const char *language_of_locale(void) {
    static const char *const VARIABLES[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"};
    for (int i = 0; i < COUNT_OF(VARIABLES); i++) {
        const char *value = getenv(VARIABLES[i]);
        if (value && value[0]) {
            return value;
        }
    }
    return "en";
}

// fr_CA.UTF-8 and fr-CA are both fr.
static void take_language(Words *words, Bytes locale) {
    char *name = alloc_text_from(locale);
    name[strcspn(name, "_-.@")] = '\0';
    text_make_plain(name);
    words->own = load(name);
    if (words->own || !words->language[0]) { // a world may have words that the client lacks
        TEXT_COPY(words->language, name);
    }
    free(name);
}

// Of a list such as de:fr, it takes the first that it speaks.
Words words_make(const char *language) {
    Words words = {.english = load("en")};
    Bytes list = text_bytes(language ? language : language_of_locale());
    for (Bytes locale; !words.own && text_next_field(&list, ':', &locale);) {
        take_language(&words, locale);
    }
    return words;
}

void words_free(Words *words) {
    json_decref(words->own);
    json_decref(words->english);
}

const char *words_next_language(const Words *words, int step) {
    int now = 0;
    for (int i = 0; i < COUNT_OF(CATALOGUES); i++) {
        now = text_equal_folded(words->language, CATALOGUES[i].language) ? i : now;
    }
    return CATALOGUES[(now + step + COUNT_OF(CATALOGUES)) % COUNT_OF(CATALOGUES)].language;
}

static const char *look_up(const Words *words, const char *key, const char *otherwise) {
    const char *own = json_string_value(json_object_get(words->own, key));
    const char *english = json_string_value(json_object_get(words->english, key));
    return own ? own : english ? english : otherwise;
}

const char *words_get(const Words *words, const char *key) {
    return look_up(words, key, key);
}

const char *words_in_group(const Words *words, const char *group, const char *name) {
    char key[128];
    snprintf(key, sizeof key, "%s.%s", group, name);
    return look_up(words, key, name);
}

Sentence words_fill(const Words *words, const char *key, const char *first, const char *second) {
    Buffer filled = {0};
    for (const char *next = words_get(words, key); *next;) {
        bool is_gap = strncmp(next, "{0}", 3) == 0 || strncmp(next, "{1}", 3) == 0;
        const char *value = !is_gap ? NULL : next[1] == '0' ? first : second;
        buffer_append(&filled, value ? value : next, value ? strlen(value) : !is_gap);
        next += is_gap ? 3 : 1;
    }
    buffer_append(&filled, "", 1);
    Sentence sentence;
    TEXT_COPY(sentence.text, (const char *)filled.bytes);
    buffer_free(&filled);
    return sentence;
}

Sentence words_count(const Words *words, const char *key, int64_t first, int64_t second) {
    char numbers[2][24];
    snprintf(numbers[0], sizeof numbers[0], "%lld", (long long)first);
    snprintf(numbers[1], sizeof numbers[1], "%lld", (long long)second);
    return words_fill(words, key, numbers[0], numbers[1]);
}
