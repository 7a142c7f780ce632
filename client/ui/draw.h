// The parts of the picture.
#pragma once

#include "client/ui/palette.h"
#include "client/ui/ui.h"

// All players are of team 0.
static inline bool entity_is_enemy(const ViewEntity *entity) {
    return entity->kind == KIND_TARGET || entity->team != 0;
}

static inline SDL_Color colour_of_entity(const Ui *ui, const ViewEntity *entity) {
    return entity_is_enemy(entity) ? COLOUR_ENEMY
           : ui_owns(ui, entity)   ? COLOUR_OWN
                                   : COLOUR_FRIEND;
}

// The world, back to front, and its parts.
void draw_world(Ui *ui);
void draw_floor(Ui *ui);
void draw_fog(Ui *ui);
void draw_walls(Ui *ui);
void draw_plans(Ui *ui);
void draw_entities(Ui *ui);
void draw_soldier_shape(Canvas *canvas, const ViewEntity *entity, Circle place, Vec2 facing,
                        SDL_Color colour);
void draw_hold_icon(Canvas *canvas, uint8_t reason, Circle place);

// Over the world. The minimap returns the height that it takes.
void draw_hud(Ui *ui);
float draw_minimap(Ui *ui);
void draw_network(Ui *ui);
void draw_watching(Ui *ui);
void draw_connection(Ui *ui);

// Over everything.
void draw_sheet(Ui *ui);
void draw_help(Ui *ui);
void draw_players(Ui *ui);
