#include "client/ui/world/people.h"

#include "client/ui/gui/widgets.h"
#include "common/base/hash.h"
#include "common/base/rng.h"

#define NOTICE_RANGE 4.0f // units
#define LABEL_RANGE 14.0f

Features features_of(const char *name) {
    static const uint32_t SKINS[] = {0xf0c9a4, 0xe2b48c, 0xc68f63, 0x9a6541, 0x74492f};
    static const uint32_t HAIRS[] = {0x2b2320, 0x5b3a1e, 0xa85a28, 0xd8b565, 0xb9bcc0};
    static const uint32_t CLOTHES[] = {0xd7a8f0, 0xc9a36a, 0x8fa35f, 0xe9dfc6,
                                       0x7f93b8, 0xc77f9c, 0xd98a4a};
    Rng rng = {hash_text(HASH_START, name)};
    uint32_t luck = (uint32_t)rng_next(&rng);
    return (Features){RGB(SKINS[luck % COUNT_OF(SKINS)]), RGB(HAIRS[(luck >> 8) % COUNT_OF(HAIRS)]),
                      RGB(CLOTHES[(luck >> 16) % COUNT_OF(CLOTHES)]), (luck >> 24) % 3 == 0};
}

// In the player's language, if the server has said.
static const char *label_of(const Ui *ui, const LevelObject *person) {
    const Widget *label = panel_find(&ui->session.status.panels[SLOT_OF_LABELS], person->name);
    return label ? label->text : person->name;
}

// They turn to whoever is being followed, once that is near.
void draw_person(const Ui *ui, const LevelObject *person, Circle place) {
    const char *label = label_of(ui, person);
    const char *space = strrchr(label, ' ');
    Features features = features_of(space ? space + 1 : label);
    Vec2 facing = vec2_direction(person->at, ui->camera.subject);
    facing = vec2_within(person->at, ui->camera.subject, NOTICE_RANGE) && !vec2_is_zero(facing)
                 ? facing
                 : vec2(0, 1);
    place.radius *= 1.2f;
    ui_stamp(ui, STAMP_CIVILIAN, place, facing, features.clothes);
    ui_stamp(ui, STAMP_HAIR,
             (Circle){vec2_along(place.at, facing, 0.14f * place.radius), place.radius}, facing,
             features.skin);
    ui_stamp(ui, STAMP_HAIR, place, facing, features.hair);
}

void draw_people_labels(const Ui *ui) {
    const Level *level = &ui->session.level;
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *person = &level->objects[i];
        if (person->family == FAMILY_NPC &&
            vec2_within(person->at, ui->camera.subject, LABEL_RANGE) &&
            status_of_object(&ui->session.status, i) != OBJECT_USED) {
            Vec2 under = ui_pixel(ui, vec2(person->at.x, person->at.y + person->radius + 0.3f));
            widget_caption(ui, vec2(under.x, under.y + font_height(ui->fonts.small)), COLOUR_NPC,
                           label_of(ui, person));
        }
    }
}
