#include "client/ui/hud/draw_names.h"

#include "client/ui/world/draw_figure.h"

enum {
    MOST_NAMES = 24 // in a crowd, more would only hide it
};

typedef struct Tag {
    const Sprite *highest; // in the window, of those near the squad's first soldier
    Vec2 first;
} Tag;

#define TOGETHER 4.0f

static int find_tags(const Ui *ui, Tag tags[MOST_NAMES]) {
    int count = 0;
    for (const Sprite *sprite = ui->playback.sprites;
         sprite != END_OF(ui->playback.sprites, ui->playback.sprite_count); sprite++) {
        const ViewEntity *entity = &sprite->entity;
        if (entity->kind != KIND_SOLDIER || ui_owns(ui, entity) ||
            !ui_player_name(ui, entity->squad) ||
            ui->session.status.players[entity->squad].team != entity->team ||
            (entity->hp == 0 && ui_is_enemy(ui, entity)) ||
            !camera_shows(&ui->camera, sprite->at, 0)) {
            continue;
        }
        Tag *tag = tags;
        while (tag < tags + count && tag->highest->entity.squad != entity->squad) {
            tag++;
        }
        if (tag == tags + count && count < MOST_NAMES) {
            tags[count++] = (Tag){sprite, sprite->at};
        } else if (tag < tags + count && sprite->at.y < tag->highest->at.y &&
                   vec2_within(sprite->at, tag->first, TOGETHER)) {
            tag->highest = sprite;
        }
    }
    return count;
}

void draw_names(Ui *ui) {
    Tag tags[MOST_NAMES];
    float pad = 0.25f * ui->fonts.line;
    for (int i = find_tags(ui, tags) - 1; i >= 0; i--) {
        const ViewEntity *entity = &tags[i].highest->entity;
        const char *name = ui_player_name(ui, entity->squad);
        Circle over = ui_place(ui, vec2(tags[i].first.x, tags[i].highest->at.y),
                               FIGURE_SCALE * ui_radius_of(ui, entity) + 0.4f);
        Vec2 size = {font_width(ui->fonts.small, name), font_height(ui->fonts.small)};
        Vec2 at = {roundf(over.at.x - size.x / 2), roundf(over.at.y - over.radius - size.y)};
        canvas_box(&ui->canvas, vec2(at.x - pad, at.y), vec2(at.x + size.x + pad, at.y + size.y),
                   faded(COLOUR_PANEL, 0.7f));
        font_draw(ui->fonts.small, &ui->canvas, at, ui_colour_of(ui, entity), name);
    }
}
