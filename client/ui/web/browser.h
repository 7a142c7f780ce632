// What the page asks of its browser. These are in browser.js.
#pragma once

#include <stdbool.h>

struct Ui;

// Each text is the caller's to free, and is empty if there is none.

// As a sortie:// link, if the page came from a game's server and not from a static host.
char *browser_server(void);
char *browser_link_name(void); // after ?name=
bool browser_link_has_key(void);

char *browser_take_paste(void);
char *browser_take_file(void); // the path of one that was dropped or chosen

// From now on it calls page_wake whenever there may be news and there are no frames.
void browser_start(struct Ui *ui);
void page_wake(struct Ui *ui);
float page_find_control(const struct Ui *ui, int index, bool is_y);

void browser_download(const char *path, const char *name);
void browser_choose_file(void);
bool browser_is_fullscreen(void);
void browser_set_fullscreen(bool is_on);

// Shows it in place of the game.
void browser_fail(const char *why);
