// SDL would wait for the next key or click.
#include "client/ui/media/window.h"
#include "client/ui/web/browser.h"

void window_set_fullscreen(const Window *window, bool is_on) {
    (void)window;
    browser_set_fullscreen(is_on);
}
