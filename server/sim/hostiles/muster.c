#include "server/sim/hostiles/muster.h"

#include "common/base/base.h"

#include <string.h>

enum {
    USUAL_SIZE = 3
};

static bool is_zero_fraction(const char *text) {
    const char *end = text + 1;
    while (*end == '0') {
        end++;
    }
    return text[0] == '.' && end > text + 1 && !*end;
}

// Leaves `value` as it is unless the text is a whole number in that range.
static bool read_whole(const char *text, int least, int most, int *value) {
    int read = 0;
    for (const char *digit = text; digit && *digit && !(digit > text && is_zero_fraction(digit));
         digit++) {
        bool is_digit = *digit >= '0' && *digit <= '9';
        read = is_digit && read <= most ? 10 * read + *digit - '0' : most + 1;
    }
    bool is_good = text && read >= least && read <= most;
    *value = is_good ? read : *value;
    return is_good || !text;
}

static bool read_size(const LevelObject *object, Muster *muster, Error *error) {
    int blades = 0;
    muster->size = USUAL_SIZE;
    bool ok = read_whole(level_object_text(object, "size"), 1, MAX_SQUAD_SOLDIERS, &muster->size);
    ok &= read_whole(level_object_text(object, "blades"), 0, MAX_SQUAD_SOLDIERS, &blades);
    for (int i = 0; i < muster->size; i++) {
        muster->units[i] = i < muster->size - blades ? USUAL_GUNNER : USUAL_FENCER;
    }
    return ok || FAIL(error, "its size and its blades must be whole numbers, up to %d",
                      MAX_SQUAD_SOLDIERS);
}

// As "sniper:1, rifle:2". A name alone is one.
static bool read_units(const char *list, const Armoury *armoury, Muster *muster, Error *error) {
    bool ok = true;
    muster->size = 0;
    Bytes rest = text_bytes(list);
    for (Bytes entry, name; text_next_field(&rest, ',', &entry);) {
        if (!text_next_field(&entry, ':', &name)) {
            continue;
        }
        char *word = alloc_text_from(name);
        char *digits = alloc_text_from(text_trim(entry));
        int unit;
        int count = 1;
        ok &= armoury_need_unit(armoury, word, &unit, error);
        ok &= (read_whole(digits[0] ? digits : NULL, 1, MAX_SQUAD_SOLDIERS, &count) &&
               muster->size + count <= MAX_SQUAD_SOLDIERS) ||
              FAIL(error, "its units must be unit:count, with at most %d soldiers in all",
                   MAX_SQUAD_SOLDIERS);
        while (count-- > 0 && muster->size < MAX_SQUAD_SOLDIERS) {
            muster->units[muster->size++] = int_max(unit, USUAL_GUNNER);
        }
        FREE_ALL(word, digits);
    }
    muster->size = int_max(muster->size, 1);
    return ok;
}

bool muster_read_facing(const char *text, Vec2 *facing, Error *error) {
    static const char *const POINTS[] = {"east", "southeast", "south", "southwest",
                                         "west", "northwest", "north", "northeast"};
    int point = text ? text_find(text, POINTS, COUNT_OF(POINTS)) : -1;
    int degrees = -1;
    if (point < 0 && !read_whole(text, 0, 360, &degrees)) {
        Guess guess = {.typed = text};
        for (int i = 0; i < COUNT_OF(POINTS); i++) {
            guess_consider(&guess, POINTS[i]);
        }
        return FAIL(error, "its facing must be a point of the compass, or degrees from east%s",
                    guess_hint(&guess).text);
    }
    *facing = point >= 0     ? vec2_compass(2 * point)
              : degrees >= 0 ? vec2_from_degrees((float)degrees)
                             : vec2(0, 0);
    return true;
}

bool muster_read(const LevelObject *object, const Armoury *armoury, Muster *muster, Error *error) {
    const char *units = level_object_text(object, "units");
    *muster = (Muster){0};
    bool ok = units ? read_units(units, armoury, muster, error) : read_size(object, muster, error);
    if (units && (level_object_text(object, "size") || level_object_text(object, "blades"))) {
        ok = FAIL(error, "it has units, so its size and its blades do nothing");
    }
    for (int i = 0; i < muster->size; i++) {
        goods_add_list(&muster->carries, armoury->units[muster->units[i]].carries, 1, &(Error){0});
    }
    ok &= goods_add_list(&muster->carries, level_object_text(object, "carries"), 1, error);
    ok &= muster_read_facing(level_object_text(object, "facing"), &muster->facing, error);
    return ok;
}
