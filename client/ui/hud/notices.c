#include "client/ui/hud/notices.h"

#define NOTICE_TIME (5 * SECOND)
#define READING_TIME (45 * MILLISECOND) // for each byte
#define BANNER_TIME (2800 * MILLISECOND)
#define BANNER_READING_TIME (35 * MILLISECOND) // for each byte
#define FADE_IN 0.18f                          // seconds
#define FADE_OUT 0.5f
#define NOTICE_GAP 0.35f // in lines

void banner_show(Banner *banner, const char *text, Micros now) {
    TEXT_COPY(banner->text, text);
    banner->shown = now;
    banner->expires = now + BANNER_TIME + BANNER_READING_TIME * (Micros)strlen(banner->text);
}

void banner_note_title(Banner *banner, const char *title, Micros now) {
    if (title[0] && strcmp(title, banner->title) != 0) {
        TEXT_COPY(banner->title, title);
        if (banner->expires <= now) {
            banner_show(banner, title, now);
        }
    }
}

// From 0 to 1, as it comes and goes.
static float banner_strength(const Banner *banner, Micros now) {
    return float_clamp(float_min((float)micros_to_seconds(now - banner->shown) / FADE_IN,
                                 (float)micros_to_seconds(banner->expires - now) / FADE_OUT),
                       0, 1);
}

// One that repeats the newest only renews it.
void ui_notify(Ui *ui, SDL_Color colour, const char *text) {
    Notice *lines = ui->notices->lines;
    if (strcmp(text, lines[0].text) != 0) {
        memmove(&lines[1], &lines[0], (MAX_NOTICES - 1) * sizeof(Notice));
    }
    lines[0] = (Notice){.colour = colour,
                        .expires = ui->now + NOTICE_TIME + READING_TIME * (Micros)strlen(text)};
    TEXT_COPY(lines[0].text, text);
}

void ui_tell(Ui *ui, SDL_Color colour, const char *key, const char *first, const char *second) {
    ui_notify(ui, colour, words_fill(&ui->words, key, first, second).text);
}

// It lets clicks through, since it comes and goes by itself. Returns the height of its text.
static float draw_notice(const Ui *ui, Vec2 at, float width, const Notice *notice) {
    Font *font = ui->fonts.body;
    Vec2 margin = {0.5f * ui->fonts.line, 0.1f * ui->fonts.line};
    Vec2 size = {float_min(width, font_width(font, notice->text)),
                 font_draw_wrapped(font, NULL, at, width, notice->colour, notice->text)};
    widget_glass(ui, (Box){vec2_sub(at, margin), vec2_add(vec2_add(at, size), margin)});
    return font_draw_wrapped(font, ui->canvas, at, width, notice->colour, notice->text);
}

void draw_notices(const Ui *ui, Column place, float floor) {
    Vec2 at = place.at;
    float width = place.width;
    int count = 0;
    for (float end = at.y; count < MAX_NOTICES; count++) {
        const Notice *notice = &ui->notices->lines[count];
        end += notice->expires > ui->now
                   ? font_draw_wrapped(ui->fonts.body, NULL, at, width, COLOUR_TEXT, notice->text) +
                         NOTICE_GAP * ui->fonts.line
                   : 0;
        if (end > floor && count > 0) {
            break;
        }
    }
    for (const Notice *notice = ui->notices->lines + count; notice-- > ui->notices->lines;) {
        if (notice->expires > ui->now) {
            at.y += draw_notice(ui, at, width, notice) + NOTICE_GAP * ui->fonts.line;
        }
    }
}

// It is solid in the middle, and fades to nothing over `fade` at either end.
static void draw_band(const Ui *ui, Box box, float fade, SDL_Color colour) {
    canvas_fade(ui->canvas, (Box){{box.low.x - fade, box.low.y}, {box.low.x, box.high.y}},
                faded(colour, 0), colour);
    canvas_box(ui->canvas, box.low, box.high, colour);
    canvas_fade(ui->canvas, (Box){{box.high.x, box.low.y}, {box.high.x + fade, box.high.y}}, colour,
                faded(colour, 0));
}

// A few words are in large letters, and a speech in small ones.
void draw_banner(const Ui *ui, float left, float right, float top) {
    float strength = banner_strength(ui->banner, ui->now);
    const char *text = ui->banner->text;
    if (strength <= 0) {
        return;
    }
    float line = ui->fonts.line;
    float most = right - left;
    Font *font = font_width(ui->fonts.heading, text) < most ? ui->fonts.heading : ui->fonts.body;
    Vec2 size = {float_min(most, font_width(font, text)),
                 font_draw_wrapped(font, NULL, vec2(0, 0), most, COLOUR_TEXT, text)};
    Vec2 at = {roundf(place_between(ui, size.x, left, right)), roundf(top)};
    Box band = {{at.x, roundf(at.y - 0.5f * line)},
                {at.x + size.x, roundf(at.y + size.y + 0.5f * line)}};
    float rule = ceilf(0.08f * line);
    draw_band(ui, band, 3 * line * strength, faded(COLOUR_PANEL, 0.9f * strength));
    draw_band(ui, (Box){{band.low.x, band.high.y}, {band.high.x, band.high.y + rule}},
              3 * line * strength, faded(COLOUR_FIRE, strength));
    font_draw_wrapped(font, ui->canvas, at, most, faded(COLOUR_WHITE, strength), text);
}

void announce(Ui *ui, const char *text) {
    if (ui->now - ui->banner->shown < SECOND && ui->banner->expires > ui->now &&
        strcmp(ui->banner->text, ui->banner->title) != 0) {
        ui_notify(ui, COLOUR_TEXT, ui->banner->text);
    }
    banner_show(ui->banner, text, ui->now);
}
