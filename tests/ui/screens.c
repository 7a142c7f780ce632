// Every screen, in every language, from the smallest window to 4K: no words are cut short, out of
// the window, or over other words. SORTIE_PICTURES names a folder to keep a picture of each in.
#include "client/core/receive.h"
#include "client/ui/hud/chat.h"
#include "client/ui/hud/notices.h"
#include "client/ui/hud/offers.h"
#include "client/ui/hud/tactics.h"
#include "client/ui/look/relief.h"
#include "client/ui/play/listen.h"
#include "client/ui/play/orders.h"
#include "client/ui/screens/backdrop.h"
#include "client/ui/screens/debrief.h"
#include "client/ui/screens/invitation.h"
#include "client/ui/screens/join.h"
#include "client/ui/screens/keypad.h"
#include "client/ui/screens/menu.h"
#include "client/ui/world/ground.h"
#include "common/base/text.h"
#include "protocol/codec/level_pack.h"
#include "tests/support/screen.h"
#include "tests/support/welcome.h"
#include "tests/support/window.h"

enum {
    MOST_TEXTS = 512
};

typedef struct Written {
    Box box;
    char text[64];
} Written;

typedef struct Page {
    Written texts[MOST_TEXTS];
    int count, faults;
    Vec2 size;
    char name[64];
    SDL_Renderer *renderer;
    bool is_looking;
} Page;

static Page *page(void) {
    static Page one;
    return &one;
}

static bool overlap(Box a, Box b) {
    return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y;
}

static void report(const char *fault, const char *text, const char *other) {
    print_error("%s: '%.60s' %s %s\n", page()->name, text, fault, other);
    page()->faults++;
}

// A line's box is taller than its letters.
static void note_text(const Font *font, Vec2 at, Vec2 size, const char *text) {
    float spare = 0.15f * font_height(font);
    Box box = {{at.x, at.y + spare}, {at.x + size.x - 1, at.y + size.y - spare}};
    if (!page()->is_looking) {
        return;
    }
    SDL_Rect clip;
    SDL_RenderGetClipRect(page()->renderer, &clip);
    box.low.y = clip.h > 0 ? float_max(box.low.y, (float)clip.y) : box.low.y;
    box.high.y = clip.h > 0 ? float_min(box.high.y, (float)(clip.y + clip.h)) : box.high.y;
    if (!text[0] || box.low.y >= box.high.y || page()->count == MOST_TEXTS) {
        return;
    }
    if (box.low.x < 0 || box.low.y < 0 || box.high.x > page()->size.x ||
        box.high.y > page()->size.y) {
        report("is out of the window", text, "");
    }
    Written *written = &page()->texts[page()->count++];
    written->box = box;
    TEXT_COPY(written->text, text);
}

// The linker sends the client's calls here.
// NOLINTBEGIN(bugprone-reserved-identifier)
__typeof__(font_draw) __real_font_draw, __wrap_font_draw;
__typeof__(font_draw_clipped) __real_font_draw_clipped, __wrap_font_draw_clipped;
__typeof__(font_draw_wrapped) __real_font_draw_wrapped, __wrap_font_draw_wrapped;
__typeof__(canvas_box) __real_canvas_box, __wrap_canvas_box;
__typeof__(relief_paint) __real_relief_paint, __wrap_relief_paint;

__typeof__(SDL_RenderGeometry) __real_SDL_RenderGeometry, __wrap_SDL_RenderGeometry;

void __wrap_font_draw(Font *font, Canvas *canvas, Vec2 at, SDL_Color colour, const char *text) {
    note_text(font, at, vec2(font_width(font, text), font_height(font)), text);
    __real_font_draw(font, canvas, at, colour, text);
}

void __wrap_font_draw_clipped(Font *font, Canvas *canvas, Vec2 at, float width, SDL_Color colour,
                              const char *text) {
    if (page()->is_looking && font_width(font, text) > width + 1) {
        report("is cut short", text, "");
    }
    note_text(font, at, vec2(float_min(width, font_width(font, text)), font_height(font)), text);
    __real_font_draw_clipped(font, canvas, at, width, colour, text);
}

float __wrap_font_draw_wrapped(Font *font, Canvas *canvas, Vec2 at, float width, SDL_Color colour,
                               const char *text) {
    float height = __real_font_draw_wrapped(font, canvas, at, width, colour, text);
    if (canvas) {
        note_text(font, at, vec2(float_min(width, font_width(font, text)), height), text);
    }
    return height;
}

// What a sheet dims, or a card hides, is meant to be out of the way.
void __wrap_canvas_box(Canvas *canvas, Vec2 low, Vec2 high, SDL_Color colour) {
    bool hides = vec2_within(vec2_sub(high, low), page()->size, 0) ||
                 memcmp(&colour, &COLOUR_PANEL, sizeof colour) == 0;
    for (int i = page()->count - 1; hides && i >= 0; i--) {
        if (overlap(page()->texts[i].box, (Box){low, high})) {
            page()->texts[i] = page()->texts[--page()->count];
        }
    }
    __real_canvas_box(canvas, low, high, colour);
}

// These two are slow, and only a picture needs them.
int __wrap_SDL_RenderGeometry(SDL_Renderer *renderer, SDL_Texture *texture,
                              const SDL_Vertex *vertices, int num_vertices, const int *indices,
                              int num_indices) {
    return getenv("SORTIE_PICTURES") && page()->is_looking
               ? __real_SDL_RenderGeometry(renderer, texture, vertices, num_vertices, indices,
                                           num_indices)
               : 0;
}

void __wrap_relief_paint(const Level *level, const Tilemap *map, Vec2 corner, float texels_per_unit,
                         SDL_Color *pixels) {
    if (getenv("SORTIE_PICTURES")) {
        __real_relief_paint(level, map, corner, texels_per_unit, pixels);
    }
}
// NOLINTEND(bugprone-reserved-identifier)

static void look(Screen screen, const char *scene) {
    Ui *ui = screen.ui;
    const char *folder = getenv("SORTIE_PICTURES");
    page()->size = ui->camera.size;
    page()->renderer = ui->canvas->renderer;
    snprintf(page()->name, sizeof page()->name, "%s-%.0f-%d-%s", scene, ui->camera.size.y,
             ui->settings->dials[DIAL_SIZE], ui->words.language);
    for (int pass = folder && ui->ground->count == 0 ? -2 : 0; pass <= 0; pass++) {
        page()->count = 0;
        page()->is_looking = true;
        ui_draw(ui);
        page()->is_looking = false;
    }
    assert_in_range(page()->count, 1, MOST_TEXTS - 1);
    for (const Written *a = page()->texts; a < page()->texts + page()->count; a++) {
        for (const Written *b = page()->texts; b < a; b++) {
            if (overlap(a->box, b->box)) {
                report("is over", a->text, b->text);
            }
        }
    }
    SDL_RenderFlush(ui->canvas->renderer);
    if (folder) {
        Path path;
        Error error;
        Bitmap picture = {screen.surface->w, screen.surface->h, screen.surface->pixels};
        CHECK(path_format(&path, &error, "%s/%s.png", folder, page()->name) &&
                  bitmap_save(&picture, path.text, &error),
              "%s", error.text);
    }
}

static void look_at_sheet(Screen screen, Sheet sheet, const char *scene) {
    menu_show(screen.ui->menu, sheet);
    look(screen, scene);
}

static void find_games(Ui *ui) {
    static const char *const NAMES[] = {"Игра Александры", "Friday night", "Chez Jean-Baptiste"};
    ui->lobby->games.count = MAX_FOUND_GAMES;
    for (int i = 0; i < MAX_FOUND_GAMES; i++) {
        FoundGame *game = &ui->lobby->games.all[i];
        *game = (FoundGame){.about = {.version = (uint16_t)(PROTOCOL_VERSION + (i == 3)),
                                      .players = (uint16_t)(i == 4 ? 128 : i + 1),
                                      .max_players = 128,
                                      .has_password = i % 2,
                                      .world = "operations"},
                            .ping = (1 + 30 * i) * MILLISECOND};
        TEXT_COPY(game->about.name, NAMES[i % COUNT_OF(NAMES)]);
    }
}

static void look_at_invitations(Screen screen) {
    Hosting *hosting = screen.ui->hosting;
    hosting->is_on = true;
    screen.ui->connection.server_status.bound = (Address){0, DEFAULT_PORT};
    look_at_sheet(screen, SHEET_INVITE, "no_network");
    for (hosting->copied = 2; hosting->news.invitations.count < MAX_NETWORKS;
         hosting->news.invitations.count++) {
        TEXT_COPY(hosting->news.invitations.all[hosting->news.invitations.count].address.text,
                  "192.168.100.200:27750");
    }
    look_at_sheet(screen, SHEET_INVITE, "invite");
    hosting->serves_page = hosting->opens_port = true;
    TEXT_COPY(hosting->password, "wmwmwmwmwm");
    TEXT_COPY(hosting->made_password, hosting->password);
    for (int state = ROUTER_ASKING; state < ROUTER_STATE_COUNT; state++) {
        TEXT_COPY(hosting->news.invitations.all[state - 1].page, "http://");
        hosting->news.router = (RouterState)state;
        hosting->news.invitations.all[0].is_public = state == ROUTER_OPEN;
        look_at_sheet(screen, SHEET_INVITE, ROUTER_STATE_NAMES[state]);
    }
    hosting->news.requests[hosting->news.request_count++] = (LostName){"Alexandra", {"0123abcd"}};
}

// The world's own words are stood in for by some of the client's, which are in the same language.
static void look_before_a_game(Screen screen) {
    Ui *ui = screen.ui;
    ui->menu->has_start_screen = true;
    menu_show(ui->menu, SHEET_START);
    ui->worlds->count = 4;
    for (int i = 0; i < MAX_LISTED_WORLDS; i++) {
        TEXT_COPY(ui->worlds->all[i].title,
                  ui_name_of_action(ui, ACTION_THROW + (Action)(i % 16)).text);
        TEXT_COPY(ui->worlds->all[i].about, ui_words(ui, "menu.save_is_kept"));
        ui->worlds->all[i].has_save = true;
    }
    look(screen, "start");
    look_at_sheet(screen, SHEET_WORLDS, "worlds");
    ui->worlds->count = ui->hotspots->focus = 6; // the most at full size, and the folder's button
    look(screen, "own_worlds");
    ui->worlds->count = MAX_LISTED_WORLDS;
    look_at_sheet(screen, SHEET_WORLDS, "many_worlds");
    look_at_sheet(screen, SHEET_WORLD, "world");
    look_at_sheet(screen, SHEET_HOST, "host");
    for (int i = 0; i < RECENT_SERVERS; i++) {
        snprintf(ui->settings->recent[i], sizeof ui->settings->recent[i], "192.168.1.%d:27750",
                 i + 1);
    }
    ui->settings->looks_for_games = true;
    look_at_sheet(screen, SHEET_JOIN, "no_games");
    find_games(ui);
    ui->menu->trouble = words_fill(&ui->words, "trouble.key", "192.168.1.1:27750",
                                   "/home/scout/.local/share/sortie/known_servers");
    look(screen, "join");
    keypad_open(ui->keypad, ui->hotspots,
                &(Hotspot){.text = ui->menu->address, .capacity = sizeof ui->menu->address});
    keypad_press(ui->keypad, 'a');
    look(screen, "keypad");
    keypad_close(ui->keypad, ui->hotspots);
    menu_show(ui->menu, SHEET_SETTINGS);
    ui->menu->trouble = words_fill(&ui->words, "settings.next_time", NULL, NULL);
    look(screen, "settings");
    look_at_sheet(screen, SHEET_KEYS, "keys");
    look_at_sheet(screen, SHEET_HELP, "help");
    menu_show(ui->menu, SHEET_NONE);
}

static void tell(Ui *ui, Message message) {
    status_take(&ui->session.status, &message);
}

static void show_squads(Ui *ui) {
    View *view = &ui->session.mirror.view;
    for (Tick tick = 1; tick < 20; tick++) {
        *view = (View){tick, 8, view->entities};
        for (int i = 0; i < view->count; i++) {
            Vec2 at = vec2_add(SHOWPIECE_DOOR, vec2(0.9f * (float)(i - 2 + 2 * (i > 4)),
                                                    1 + 0.5f * (float)(i % 2)));
            view->entities[i] = (ViewEntity){(uint32_t)i + 1,
                                             tick,
                                             position_to_steps(at.x),
                                             position_to_steps(at.y),
                                             192,
                                             .hp = (uint16_t)(100 - 12 * i),
                                             .kind = KIND_SOLDIER,
                                             .squad = i > 4,
                                             .marks = i == 0 ? MARK_LEADER : 0};
        }
        ui->now += SECOND / TICKS_PER_SECOND;
        ui->session.listener.on_view(ui);
        ui_update(ui, ui->now);
    }
}

static void begin_game(Ui *ui) {
    static const char *const NAMES[] = {"scout", "Александра", "Jean-Baptiste"};
    static const char *const ITEMS[] = {"gold", "medkit", "frag", "flash", "smoke", "key"};
    Level level = showpiece_build();
    Buffer packed = {0};
    level_pack(&level, LEVEL_FOR_PLAYERS, &packed);
    ui->session = (Session){.listener = ui_listener(ui), .phase = SESSION_PLAYING};
    welcome_as_usual(&ui->session);
    mirror_reset(&ui->session.mirror);
    assert_true(session_load_map(&ui->session, buffer_bytes(&packed)));
    ui->session.listener.on_map(ui);
    buffer_free(&packed);
    level_free(&level);
    for (uint32_t i = 0; i < COUNT_OF(NAMES); i++) {
        Message player = {MESSAGE_PLAYER,
                          .player = {i, PRESENCE_PLAYING, .team = i / 2, .title = "Kestrel House",
                                     .health = 100 - 30 * i, .kills = 12 - i, .points = 1250}};
        TEXT_COPY(player.player.name, NAMES[i]);
        tell(ui, player);
    }
    for (uint32_t i = 0; i < COUNT_OF(ITEMS); i++) {
        tell(ui, (Message){MESSAGE_ITEM, .item = {ITEMS[i], i ? i : 1250, ""}});
    }
    tell(ui, (Message){MESSAGE_TEAM, .team = {0, 0, "North", true}});
    tell(ui, (Message){MESSAGE_TEAM, .team = {1, 1, "South", false}});
    tell(ui, (Message){MESSAGE_TITLE, .title = "Kestrel House"});
    tell(ui, (Message){MESSAGE_OBJECTIVE,
                       .objective = {ui_words(ui, "news.unreachable"), 1, 4, {20, 9}, 2, 5}});
    const Widget gauges[] = {
        {WIDGET_OBJECTIVE, .flags = IS_OPTIONAL, .value = 1, .most = 3, .at = {23, 10},
         .size = {2, 0}, .text = ui_words(ui, "news.stuck")},
        {WIDGET_METER, .value = 0.6f, .most = 1, .text = ui_words(ui, "players.health")}};
    for (uint32_t i = 0; i < COUNT_OF(gauges); i++) {
        tell(ui, (Message){MESSAGE_WIDGET, .panel = {SLOT_OF_GAUGES, i, gauges[i]}});
    }
    tell(ui, (Message){MESSAGE_PANEL, .panel = {SLOT_OF_GAUGES, COUNT_OF(gauges)}});
    tell(ui, (Message){MESSAGE_SCORE, .score = {0, 3, {"North", "2"}}});
    tell(ui, (Message){MESSAGE_SCORE, .score = {1, 3, {"Time", "1:24"}}});
    tell(ui, (Message){MESSAGE_SCORE, .score = {2, 3, {"South", "1"}}});
    show_squads(ui);
    *ui->banner = (Banner){0};
}

// Every word that a soldier's row can hold.
static void look_at_doings(Screen screen) {
    ViewEntity *soldier = &screen.ui->playback.sprites[0].entity;
    ViewEntity before = *soldier;
    for (int i = 0; !getenv("SORTIE_PICTURES") && i < STATE_COUNT + HOLD_ORDERED + 8; i++) {
        *soldier = before;
        soldier->state = (uint8_t)(i < STATE_COUNT ? i : 0);
        soldier->holding =
            (uint8_t)(i >= STATE_COUNT ? (i - STATE_COUNT + 1) % (HOLD_ORDERED + 1) : 0);
        soldier->marks =
            (uint8_t)(i >= STATE_COUNT + HOLD_ORDERED ? 1 << (i - STATE_COUNT - HOLD_ORDERED) : 0);
        look(screen, "doings");
    }
    for (int i = 0; !getenv("SORTIE_PICTURES") && i < 16; i++) {
        *soldier = before;
        soldier->stance = (uint8_t)(1 << i / 2);
        soldier->hp = (uint16_t)(i % 2);
        soldier->bleeding = i % 2 ? 0 : 120;
        look(screen, "stances");
    }
    *soldier = before;
}

static void look_at_talk(Screen screen) {
    Ui *ui = screen.ui;
    tell(ui, (Message){MESSAGE_DIALOGUE, .dialogue = {ui_words(ui, "hud.squad"),
                                                      ui_words(ui, "trouble.save"), 3, 2}});
    for (int i = 0; i < 5; i++) {
        tell(ui, (Message){
                     MESSAGE_ANSWER,
                     .answer = {ui_name_of_action(ui, ACTION_HOLD + (Action)i).text, "",
                                i ? words_count(&ui->words, "unit.percent", 20 * i, 0).text : ""}});
    }
    look(screen, "talk");
    tell(ui, (Message){MESSAGE_DIALOGUE, .dialogue = {"", "", 0, 0}});
}

static void look_in_a_game(Screen screen) {
    Ui *ui = screen.ui;
    begin_game(ui);
    banner_show(ui->banner, ui_words(ui, "debrief.won"), ui->now - SECOND);
    look(screen, "banner");
    *ui->banner = (Banner){0};
    look_at_doings(screen);
    ui_notify(ui, COLOUR_FRIEND, words_fill(&ui->words, "news.joined", "Александра", NULL).text);
    tell(ui, (Message){MESSAGE_PAUSED, .paused = {2, 2}});
    ui->orders->code = (ui->orders->code + 1) % (GO_CODES + 1);
    look(screen, "paused");
    int written = page()->count;
    banner_show(ui->banner, ui_words(ui, "debrief.won"), ui->now - SECOND);
    look(screen, "paused-banner");
    assert_true(page()->count > written);
    *ui->banner = (Banner){0};
    tell(ui, (Message){MESSAGE_PAUSED, .paused = {1, 2}});
    ui->chat->is_open = true;
    ui->chat->is_for_team = true;
    look(screen, "chat");
    ui->chat->is_open = false;
    tell(ui, (Message){MESSAGE_PAUSED, .paused = {0, 0}});
    tell(ui, (Message){MESSAGE_CONTACTS, .contacts.alarm = ALARM_WARY});
    for (int i = 0; i < 2; i++) {
        ui->pointer.at = ui_pixel(ui, vec2(SHOWPIECE_DOOR.x, SHOWPIECE_DOOR.y - 2 * (float)i));
        offers_open(ui);
        look(screen, i ? "floor_offers" : "door_offers");
    }
    ui->pointer.at = vec2(0, 0);
    tell(ui, (Message){.type = MESSAGE_CONTACTS});
    tactics_cancel(ui);
    look_at_talk(screen);
    look_at_sheet(screen, SHEET_PLAYERS, "players");
    look_at_sheet(screen, SHEET_MAP, "map");
    look_at_invitations(screen);
    ui->debrief->running = (Tally){{14, 2, 3}, 512};
    debrief_end(ui->debrief, ENDING_WON, "North", ui_words(ui, "trouble.save"));
    look_at_sheet(screen, SHEET_DEBRIEF, "debrief");
    for (uint32_t i = 3; i < MAX_SCORES; i++) {
        tell(ui, (Message){MESSAGE_SCORE, .score = {i, MAX_SCORES, {"Jean-Baptiste", "1200"}}});
    }
    debrief_end(ui->debrief, ENDING_COMPLETE, "North", ui_words(ui, "trouble.save"));
    look_at_sheet(screen, SHEET_DEBRIEF, "long_debrief");
    ui->pointer.is_gamepad = true;
    look_at_sheet(screen, SHEET_MENU, "menu");
    look_at_sheet(screen, SHEET_COMMANDS, "commands");
    look_at_sheet(screen, SHEET_HELP, "pad_help");
    menu_show(ui->menu, SHEET_NONE);
    ui->watching.is_spectator = true;
    tell(ui,
         (Message){MESSAGE_PLAYER, .player = {1, PRESENCE_GONE}}); // a name may be under a panel
    look(screen, "watching");
}

static void look_at_panels(Screen screen) {
    static const char *const SCENES[][2] = {{"Quartermaster", "shop"},
                                            {"Sergeant", "roster"},
                                            {"Officer", "war_map"},
                                            {"Clerk", "report"}};
    Desk *desk = desk_open(screen, PANELS_WORLD);
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        desk_visit(desk, SCENES[i][0]);
        look(screen, SCENES[i][1]);
    }
    desk_close(desk);
}

static void look_at_all(const int size[3], const char *language, void (*scenes)(Screen screen)) {
    Screen screen = getenv("SORTIE_PICTURES") ? screen_open(size[0], size[1]) : screen_open(1, 1);
    Error error;
    words_free(&screen.ui->words);
    screen.ui->words = words_make(language);
    screen.ui->settings->dials[DIAL_SIZE] = size[2];
    screen.ui->now = 100 * SECOND;
    CHECK(ui_resize(screen.ui, vec2((float)size[0], (float)size[1]), &error), "%s", error.text);
    assert_true(screen.ui->fonts.pixels >= 11);
    scenes(screen);
    screen_close(screen);
}

static void look_at_own_screens(Screen screen) {
    look_before_a_game(screen);
    look_in_a_game(screen);
}

TEST(every_screen_fits_in_every_language) {
    static const int SIZES[][3] = {
        {640, 480, 100}, {1280, 720, 100}, {1280, 720, 140}, {3840, 2160, 100}};
    static const char *const LANGUAGES[] = {"en", "fr", "ru"};
    for (int i = 0; i < COUNT_OF(SIZES) * COUNT_OF(LANGUAGES); i++) {
        look_at_all(SIZES[i / COUNT_OF(LANGUAGES)], LANGUAGES[i % COUNT_OF(LANGUAGES)],
                    look_at_own_screens);
        look_at_all(SIZES[i / COUNT_OF(LANGUAGES)], LANGUAGES[i % COUNT_OF(LANGUAGES)],
                    look_at_panels);
    }
    assert_int_equal(page()->faults, 0);
}

RUN_TESTS(CASE(every_screen_fits_in_every_language))
