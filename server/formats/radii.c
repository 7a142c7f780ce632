#include "server/formats/radii.h"

#include "common/os/options.h"

bool map_read_radii(Level *level, Error *error) {
    for (int i = 0; i < level->object_count; i++) {
        LevelObject *object = &level->objects[i];
        const char *text = object->radius > 0 ? level_object_get(object, "radius") : NULL;
        double radius = object->radius;
        if (text && !options_read_number(text, 0, MAX_OBJECT_RADIUS, &radius)) {
            return FAIL(error,
                        "%s: the property radius is '%.40s'; it must be a number from 0 to %g",
                        level_object_key(level, object).text, text, MAX_OBJECT_RADIUS);
        }
        object->radius = (float)radius;
    }
    return true;
}
