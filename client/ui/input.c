// Mouse and keys to orders. Keys go by position, so WASD is in the same place on any layout.
#include "client/ui/draw_objects.h"

#define DRAG_PIXELS 6.0f
#define CLICK_MARGIN 0.25f // in units, round a body
#define STEER_REPEAT (150 * MILLISECOND)

typedef struct KeyOrder {
    SDL_Scancode key;
    OrderKind kind;
    uint32_t choice;
} KeyOrder;

static const KeyOrder KEY_ORDERS[] = {
    {SDL_SCANCODE_E, ORDER_INTERACT, 0},
    {SDL_SCANCODE_H, ORDER_HOLD, 0},
    {SDL_SCANCODE_X, ORDER_STOP, 0},
    {SDL_SCANCODE_F, ORDER_FIRE, FIRE_FREE},
    {SDL_SCANCODE_G, ORDER_FIRE, FIRE_HOLD},
    {SDL_SCANCODE_Z, ORDER_FORMATION, SHAPE_WEDGE},
    {SDL_SCANCODE_C, ORDER_FORMATION, SHAPE_LINE},
    {SDL_SCANCODE_V, ORDER_FORMATION, SHAPE_COLUMN},
};

static bool shift_is_held(void) {
    return SDL_GetModState() & KMOD_SHIFT;
}

// An order given while the connection is down would be stale by the time it could be sent.
static bool give(Ui *ui, Order order) {
    selection_apply(&ui->selection, &order);
    return ui->session.phase == SESSION_PLAYING &&
           session_send(&ui->session, &(Message){.type = MESSAGE_ORDER, .order = order});
}

static const Sprite *enemy_at(const Ui *ui, Vec2 point) {
    const ViewEntity *leader = session_leader(&ui->session);
    const Sprite *nearest = NULL;
    float reach = ui->session.welcome.target_radius + CLICK_MARGIN;
    for (int i = 0; leader && i < ui->playback.sprite_count; i++) {
        const Sprite *sprite = &ui->playback.sprites[i];
        bool enemy = sprite->entity.kind == KIND_TARGET || sprite->entity.team != leader->team;
        if (enemy && sprite->entity.hp > 0 && vec2_within(sprite->at, point, reach)) {
            nearest = sprite;
            reach = vec2_distance(sprite->at, point);
        }
    }
    return nearest;
}

static void order_at_pointer(Ui *ui) {
    Vec2 point = camera_to_world(&ui->camera, ui->pointer.at);
    const Sprite *enemy = enemy_at(ui, point);
    OrderKind kind = enemy                           ? ORDER_ATTACK
                     : SDL_GetModState() & KMOD_CTRL ? ORDER_ATTACK_MOVE
                                                     : ORDER_MOVE;
    Order order = {.kind = kind, .vector = enemy ? enemy->at : point, .queue = shift_is_held()};
    const LevelObject *object = kind == ORDER_MOVE ? object_at(ui, point) : NULL;
    if (object) {
        order = (Order){ORDER_INTERACT_AT, object->at, .queue = order.queue};
    }
    if (give(ui, order)) {
        sparks_add_marker(&ui->sparks, order.vector, kind != ORDER_MOVE, ui->now);
    }
}

static void finish_selecting(Ui *ui) {
    bool dragged = !vec2_within(ui->pointer.at, ui->pointer.drag_start, DRAG_PIXELS);
    Vec2 end = camera_to_world(&ui->camera, ui->pointer.at);
    Vec2 start = dragged ? camera_to_world(&ui->camera, ui->pointer.drag_start) : end;
    float margin = ui->session.welcome.soldier_radius + (dragged ? 0 : CLICK_MARGIN);
    selection_pick(&ui->selection, &ui->session, &ui->playback, start, end, margin,
                   shift_is_held());
}

static void take_button(Ui *ui, const SDL_MouseButtonEvent *button) {
    bool down = button->state == SDL_PRESSED;
    if (button->button == SDL_BUTTON_RIGHT && down) {
        order_at_pointer(ui);
    } else if (button->button == SDL_BUTTON_LEFT) {
        if (!down && ui->pointer.pressed) {
            finish_selecting(ui);
        }
        ui->pointer.pressed = down;
        ui->pointer.drag_start = ui->pointer.at;
    }
}

static void take_key(Ui *ui, SDL_Scancode key) {
    if (key == SDL_SCANCODE_F3) {
        session_watch_plans(&ui->session, !ui->session.watches_plans);
    } else if (key == SDL_SCANCODE_ESCAPE) {
        ui->selection = (Selection){0};
    } else if (key >= SDL_SCANCODE_1 &&
               (int)key < SDL_SCANCODE_1 + ui->session.status.answer_count) {
        give(ui, (Order){ORDER_CHOOSE, .choice = key - SDL_SCANCODE_1});
    } else if (key == SDL_SCANCODE_Q) {
        give(ui, (Order){ORDER_USE, .item = "medkit"});
    }
    for (const KeyOrder *row = KEY_ORDERS; row < KEY_ORDERS + COUNT_OF(KEY_ORDERS); row++) {
        if (row->key == key) {
            give(ui, (Order){.kind = row->kind, .choice = row->choice, .queue = shift_is_held()});
        }
    }
}

void input_take_event(Ui *ui, const SDL_Event *event, float pixels_per_point) {
    if (event->type == SDL_QUIT) {
        ui->quits = true;
    } else if (event->type == SDL_MOUSEMOTION) {
        ui->pointer.at =
            vec2_scale(vec2((float)event->motion.x, (float)event->motion.y), pixels_per_point);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        ui->pointer.at =
            vec2_scale(vec2((float)event->button.x, (float)event->button.y), pixels_per_point);
        take_button(ui, &event->button);
    } else if (event->type == SDL_MOUSEWHEEL) {
        camera_zoom(&ui->camera, event->wheel.y);
    } else if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        take_key(ui, event->key.keysym.scancode);
    }
}

// Steering lapses on the server unless it is repeated, so a lost connection stops the squad.
void input_steer(Ui *ui) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    Vec2 direction = vec2((float)(keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A]),
                          (float)(keys[SDL_SCANCODE_S] - keys[SDL_SCANCODE_W]));
    bool changed = !vec2_within(direction, ui->steering, 0);
    if (changed || (!vec2_is_zero(direction) && ui->now - ui->steered_at > STEER_REPEAT)) {
        give(ui, (Order){.kind = ORDER_STEER, .vector = direction});
        ui->steering = direction;
        ui->steered_at = ui->now;
    }
}
