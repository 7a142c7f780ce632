// Preloaded into a client. It plugs in one of SDL's virtual controllers, and works it by lines on
// the client's standard input, one a frame: the name of a button or an axis, and its value.
// "clipboard TEXT" stands in for another program's copying.
#include <SDL.h>
#include <dlfcn.h>
#include <poll.h>
#include <stdbool.h>
#include <unistd.h>

static SDL_Joystick *plug_in(void) {
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        if (SDL_JoystickIsVirtual(i)) {
            return SDL_JoystickOpen(i);
        }
    }
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    return pad;
}

static void obey(SDL_Joystick *pad) {
    char line[64] = "";
    for (size_t size = 0;
         size + 1 < sizeof line && read(STDIN_FILENO, line + size, 1) == 1 && line[size] != '\n';) {
        size++;
    }
    char *space = SDL_strchr(line, ' ');
    if (space) {
        *space = '\0';
        if (SDL_strcmp(line, "clipboard") == 0) {
            SDL_SetClipboardText(space + 1);
        }
        SDL_JoystickSetVirtualButton(pad, SDL_GameControllerGetButtonFromString(line),
                                     SDL_atoi(space + 1) != 0);
        SDL_JoystickSetVirtualAxis(pad, SDL_GameControllerGetAxisFromString(line),
                                   (Sint16)SDL_atoi(space + 1));
    }
}

void SDL_RenderPresent(SDL_Renderer *renderer) {
    ((void (*)(SDL_Renderer *))dlsym(RTLD_NEXT, "SDL_RenderPresent"))(renderer);
    SDL_Joystick *pad = plug_in();
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) > 0) {
        obey(pad);
    }
}
