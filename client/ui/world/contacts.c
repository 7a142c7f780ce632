#include "client/ui/world/contacts.h"

#include "client/ui/gui/widgets.h"
#include "common/map/raycast.h"

#define FADE_SECONDS 5.0f // for which the server keeps where one was last seen
#define RIPPLE_SECONDS 1.1f
#define GHOST_RADIUS 0.4f

void contacts_follow(ContactAges *ages, const Contacts *contacts, Micros now) {
    ContactAges old = *ages;
    ages->known = *contacts;
    for (int i = 0; i < contacts->count; i++) {
        ages->since[i] = now;
        for (int was = 0; was < old.known.count; was++) {
            if (old.known.all[was].kind == contacts->all[i].kind &&
                vec2_within(old.known.all[was].at, contacts->all[i].at, 0)) {
                ages->since[i] = old.since[was];
            }
        }
    }
}

static void draw_ghost(const Ui *ui, Vec2 at, float age) {
    Circle place = ui_place(ui, at, GHOST_RADIUS);
    SDL_Color colour = faded(COLOUR_ENEMY, 1 - 0.85f * age / FADE_SECONDS);
    ui_stamp(ui, STAMP_RAIDER, place, vec2(0, 1), faded(colour, 0.5f));
    for (int dash = 0; dash < 8; dash++) {
        canvas_arc(ui->canvas, place.at, 1.4f * place.radius, 0.13f * place.radius, (float)dash / 8,
                   0.07f, colour);
    }
    widget_caption(ui, vec2(place.at.x, place.at.y + font_height(ui->fonts.small) / 2), COLOUR_TEXT,
                   "?");
}

// The ripple goes out as far as the noise may be from its mark.
static void draw_noise(const Ui *ui, const Contact *contact, float age) {
    Circle area = ui_place(ui, contact->at, 0.6f * CONTACT_CELL);
    SDL_Color colour = contact->kind == CONTACT_SHOT ? COLOUR_ENEMY : COLOUR_WARNING;
    float out = fmodf(age / RIPPLE_SECONDS, 1);
    ui_stamp(ui, STAMP_GLOW, (Circle){area.at, 1.2f * area.radius}, vec2(1, 0),
             faded(colour, 0.3f));
    canvas_ring(ui->canvas, area.at, (0.4f + 0.6f * out) * area.radius, 0.045f * area.radius,
                faded(colour, 0.9f - 0.9f * out));
    canvas_disc(ui->canvas, area.at, 0.36f * area.radius, faded(COLOUR_PANEL, 0.7f));
    ui_stamp(ui,
             contact->kind == CONTACT_SHOT    ? STAMP_BANG
             : contact->kind == CONTACT_STEPS ? STAMP_FOOTPRINTS
                                              : STAMP_SPEECH,
             (Circle){area.at, 0.27f * area.radius}, vec2(1, 0), colour);
}

// A noise outlasts the moment at which its maker comes into view.
static bool is_explained(const Ui *ui, Vec2 at) {
    for (int i = 0; i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        if (vec2_within(sprite->at, at, 0.75f * CONTACT_CELL) && ui_is_enemy(ui, &sprite->entity) &&
            sprite->entity.hp > 0 && raycast_clear(&ui->session.walls, sprite->at, at)) {
            return true;
        }
    }
    return false;
}

void draw_contacts(const Ui *ui) {
    for (int i = 0; i < ui->contacts->known.count; i++) {
        const Contact *contact = &ui->contacts->known.all[i];
        float age = (float)micros_to_seconds(ui_clock(ui) - ui->contacts->since[i]);
        if (contact->kind == CONTACT_LAST_SEEN) {
            draw_ghost(ui, contact->at, age);
        } else if (!is_explained(ui, contact->at)) {
            draw_noise(ui, contact, age);
        }
    }
}
