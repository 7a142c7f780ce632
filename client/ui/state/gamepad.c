#include "client/ui/state/gamepad.h"

#include "common/base/box.h"

#define DEAD_ZONE 0.25f
#define POINTER_SCREENS 1.0f // a second, at full tilt

void gamepad_open_any(Gamepad *gamepad) {
    gamepad_close(gamepad);
    for (int i = SDL_NumJoysticks() - 1; i >= 0 && !gamepad->controller; i--) {
        gamepad->controller = SDL_IsGameController(i) ? SDL_GameControllerOpen(i) : NULL;
    }
    gamepad->is_in_use &= gamepad->controller != NULL;
}

void gamepad_close(Gamepad *gamepad) {
    SDL_GameControllerClose(gamepad->controller);
    gamepad->controller = NULL;
}

void gamepad_set_in_use(Gamepad *gamepad, bool is_in_use) {
    gamepad->is_in_use = is_in_use;
}

static float axis(const Gamepad *gamepad, SDL_GameControllerAxis which) {
    return (float)SDL_GameControllerGetAxis(gamepad->controller, which) / SDL_JOYSTICK_AXIS_MAX;
}

static Vec2 stick(const Gamepad *gamepad, SDL_GameControllerAxis x) {
    Vec2 lean = {axis(gamepad, x), axis(gamepad, x + 1)};
    return vec2_length(lean) < DEAD_ZONE ? vec2(0, 0) : lean;
}

GamepadReading gamepad_read(Gamepad *gamepad, Vec2 size, Vec2 leader, float seconds) {
    GamepadReading reading = {0};
    if (!gamepad->controller) {
        return reading;
    }
    reading.drive = stick(gamepad, SDL_CONTROLLER_AXIS_LEFTX);
    Vec2 aim = stick(gamepad, SDL_CONTROLLER_AXIS_RIGHTX);
    gamepad->is_in_use |= !vec2_is_zero(reading.drive) || !vec2_is_zero(aim);
    gamepad->has_pointed = gamepad->is_in_use && (gamepad->has_pointed || !vec2_is_zero(aim));
    Vec2 moved = !gamepad->has_pointed
                     ? leader
                     : vec2_along(gamepad->pointer, aim,
                                  vec2_length(aim) * POINTER_SCREENS * size.y * seconds);
    gamepad->pointer = box_nearest((Box){{0, 0}, {size.x - 1, size.y - 1}}, moved);
    reading.push = gamepad->has_pointed ? vec2_sub(moved, gamepad->pointer) : vec2(0, 0);
    for (int side = 0; side < 2; side++) {
        bool is_pulled = axis(gamepad, SDL_CONTROLLER_AXIS_TRIGGERLEFT + side) >
                         (gamepad->triggers[side] ? 0.3f : 0.6f);
        reading.has_pulled[side] = is_pulled && !gamepad->triggers[side];
        reading.has_let_go[side] = !is_pulled && gamepad->triggers[side];
        gamepad->pulled_for[side] =
            reading.has_pulled[side] ? 0 : gamepad->pulled_for[side] + seconds;
        gamepad->triggers[side] = is_pulled;
    }
    return reading;
}
