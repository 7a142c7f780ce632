// How the game stands: the objectives, the alarm, the gauges and the scores.
#include "client/ui/gui/widgets.h"
#include "client/ui/hud/hud.h"

#define CELL_HEIGHT 2.5f // in lines
#define CELL_GAP 1.2f
#define NARROWEST_CELL 2.6f
#define METER_CELL 6.0f
#define HURRY_SECONDS 10

enum {
    MOST_LARGE_SCORES = 6, // more are a list
    MOST_READINGS = 16,
};

// An optional one has a star.
static void lay_out_other_objective(const Ui *ui, Column *column, const Widget *objective) {
    float line = ui->fonts.line;
    uint32_t flags = objective->flags;
    Stamp stamp = flags & IS_DONE       ? STAMP_TICK
                  : flags & IS_FAILED   ? STAMP_CROSS
                  : flags & IS_OPTIONAL ? STAMP_STAR
                                        : STAMP_PENNANT;
    SDL_Color colour = flags & IS_DONE       ? COLOUR_FRIEND
                       : flags & IS_FAILED   ? COLOUR_ENEMY
                       : flags & IS_OPTIONAL ? COLOUR_TEXT
                                             : COLOUR_FIRE;
    Column row = layout_inset(*column, 0, 0.25f * line);
    Column icon = layout_cut_left(&row, 1.1f * line, 0);
    if (!row.only_measures) {
        ui_stamp(ui, stamp, (Circle){vec2_along(icon.at, vec2(0.4f, 0.45f), line), 0.38f * line},
                 vec2(1, 0), colour);
    }
    if (objective->most > 0) {
        Sentence parts = words_count(&ui->words, "hud.parts", (int64_t)objective->value,
                                     (int64_t)objective->most);
        widget_centred_text(
            ui, layout_cut_right(&row, font_width(ui->fonts.small, parts.text), 0.4f * line),
            ui->fonts.small, colour, parts.text);
    }
    widget_paragraph(ui, &row, ui->fonts.small,
                     flags & (IS_DONE | IS_FAILED) ? COLOUR_FAINT : COLOUR_TEXT, objective->text);
    column->at.y = row.at.y;
}

// The bar is of this objective's parts if it has any, and otherwise of the world's objectives.
static void lay_out_objective(const Ui *ui, Column *column) {
    const Status *status = &ui->session.status;
    float line = ui->fonts.line;
    bool is_ending =
        status->objective_count > 0 && status->objectives_done >= status->objective_count;
    uint32_t done = status->goal ? status->progress : status->objectives_done;
    uint32_t count = status->goal ? status->goal : status->objective_count;
    const char *title = ui_words(ui, is_ending ? "hud.ending" : "hud.objective");
    float top = column->at.y;
    Column head = layout_row(column, ROW * line);
    widget_label(ui, layout_cut_left(&head, font_width(ui->fonts.body, title), line), COLOUR_FIRE,
                 title);
    if (status->goal) {
        widget_text_at_end(ui, &head, 0.6f * line, COLOUR_FIRE,
                           words_count(&ui->words, "hud.parts", done, count).text);
    }
    if (count > 0 && head.width > 0) {
        widget_bar(ui, layout_inset(head, 0, 0.42f * line), 0.22f, (float)done / (float)count,
                   COLOUR_FIRE);
    }
    if (status->objective.text[0]) {
        widget_paragraph(ui, column, ui->fonts.body, COLOUR_TEXT, status->objective.text);
    }
    const Panel *gauges = &status->panels[SLOT_OF_GAUGES];
    for (int i = 0; i < gauges->count && column->at.y - top < 0.4f * ui->camera.size.y; i++) {
        if (gauges->widgets[i].kind == WIDGET_OBJECTIVE &&
            ui_shows_gauge(ui, &gauges->widgets[i])) {
            lay_out_other_objective(ui, column, &gauges->widgets[i]);
        }
    }
}

float draw_objective(const Ui *ui, Column place) {
    bool has_one = ui->session.status.objective.text[0] ||
                   panel_find_kind(&ui->session.status.panels[SLOT_OF_GAUGES], WIDGET_OBJECTIVE);
    return has_one ? widget_panel_with(ui, place, lay_out_objective) + 1.3f * ui->fonts.line : 0;
}

// A gauge or a score, as it is shown.
typedef struct Reading {
    const char *caption;
    Label value;
    SDL_Color colour;
    float share; // of a meter; negative for the rest
} Reading;

typedef struct Readings {
    Reading all[MOST_READINGS];
    int count;
} Readings;

// A team's score has the colour of that team, or else of its side.
static SDL_Color colour_of_score(const Status *status, const Score *score) {
    for (int team = 0; team < status->team_count; team++) {
        if (strcmp(status->teams[team].name, score->label) == 0) {
            return colour_or(status->teams[team].colour,
                             status_is_friend(status, (uint32_t)team) ? COLOUR_OWN : COLOUR_ENEMY);
        }
    }
    return COLOUR_TEXT;
}

static Reading read_gauge(const Ui *ui, const Widget *gauge) {
    Reading reading = {gauge->text, .colour = colour_or(gauge->colour, COLOUR_TEXT), .share = -1};
    char *text = reading.value.text;
    if (gauge->kind == WIDGET_CLOCK) {
        float exact = widget_clock_seconds(gauge, ui->session.mirror.view.tick);
        int seconds = gauge->flags & IS_COUNTING_UP ? floor_to_int(exact) : ceil_to_int(exact);
        snprintf(text, sizeof reading.value.text, "%d:%02d", seconds / 60, seconds % 60);
        reading.colour = seconds <= HURRY_SECONDS && !(gauge->flags & (IS_COUNTING_UP | IS_STOPPED))
                             ? COLOUR_WARNING
                             : reading.colour;
    } else if (gauge->kind == WIDGET_METER) {
        reading.share = float_clamp(gauge->value / float_max(gauge->most, 1e-6f), 0, 1);
        reading.colour = colour_or(gauge->colour, COLOUR_FIRE);
        TEXT_COPY(
            reading.value.text,
            words_count(&ui->words, "unit.percent", round_to_int(100 * reading.share), 0).text);
    } else {
        int digits = gauge->value == floorf(gauge->value) ? 8 : 4;
        snprintf(text, sizeof reading.value.text, gauge->most > 0 ? "%.*g/%.8g" : "%.*g", digits,
                 gauge->value, gauge->most);
    }
    return reading;
}

// While it is being called, it is a meter of the call that is nearest to done.
static Reading read_alarm(const Ui *ui, uint32_t stage) {
    Reading reading = {ui_words(ui, "hud.alarm"), .share = -1};
    reading.colour = stage == ALARM_QUIET  ? COLOUR_FRIEND
                     : stage == ALARM_WARY ? COLOUR_FIRE
                                           : COLOUR_ENEMY;
    TEXT_COPY(reading.value.text, words_in_group(&ui->words, "alarm", alarm_stage_name(stage)));
    for (int i = 0; stage == ALARM_CALLING && i < ui->playback.sprite_count; i++) {
        const ViewEntity *entity = &ui->playback.sprites[i].entity;
        if (entity->stance & STANCE_CALLING) {
            reading.share = float_max(reading.share, (float)entity->suspicion / 100);
        }
    }
    return reading;
}

static Readings take_readings(const Ui *ui) {
    const Status *status = &ui->session.status;
    const Panel *gauges = &status->panels[SLOT_OF_GAUGES];
    Readings readings = {.count = 0};
    if (status->contacts.alarm) {
        readings.all[readings.count++] = read_alarm(ui, status->contacts.alarm);
    }
    for (int i = 0; i < gauges->count && readings.count < MOST_READINGS; i++) {
        const Widget *gauge = &gauges->widgets[i];
        if (gauge->kind >= WIDGET_CLOCK && gauge->kind <= WIDGET_COUNTER &&
            ui_shows_gauge(ui, gauge)) {
            readings.all[readings.count++] = read_gauge(ui, gauge);
        }
    }
    for (int i = 0; i < status->scores.count && readings.count < MOST_READINGS; i++) {
        const Score *score = &status->scores.rows[i];
        Reading *reading = &readings.all[readings.count++];
        *reading = (Reading){score->label, .colour = colour_of_score(status, score), .share = -1};
        TEXT_COPY(reading->value.text, score->value);
    }
    return readings;
}

// A clock is as wide as its widest figures, so that it holds still.
static float width_of_cell(const Ui *ui, const Reading *reading) {
    float line = ui->fonts.line;
    float value =
        reading->share >= 0
            ? METER_CELL * line
            : float_max(NARROWEST_CELL * line, font_width(ui->fonts.heading, reading->value.text));
    value = strchr(reading->value.text, ':')
                ? float_max(value, 0.8f * line * (float)strlen(reading->value.text))
                : value;
    return float_max(value, font_width(ui->fonts.small, reading->caption));
}

static void lay_out_score_list(const Ui *ui, Column *column) {
    Readings readings = take_readings(ui);
    float line = ui->fonts.line;
    LayoutGrid grid = layout_grid(column, readings.count, column->width >= 26 * line ? 2 : 1, line,
                                  TIGHT_PITCH * line);
    for (int i = 0; i < readings.count; i++) {
        widget_pair(ui, layout_grid_cell(grid, i), readings.all[i].caption, readings.all[i].colour,
                    readings.all[i].value.text);
    }
}

static void draw_reading(const Ui *ui, const Reading *reading, Column cell) {
    const Fonts *fonts = &ui->fonts;
    widget_centred_text(ui, layout_inset(cell, 0, -0.15f * fonts->line), fonts->small, COLOUR_FAINT,
                        reading->caption);
    if (reading->share >= 0) {
        widget_bar(ui, layout_inset(cell, 0, 1.2f * fonts->line), 0.7f, reading->share,
                   reading->colour);
    } else {
        widget_centred_text(ui, layout_inset(cell, 0, 0.75f * fonts->line), fonts->heading,
                            reading->colour, reading->value.text);
    }
}

float draw_scores(const Ui *ui, float left, float right) {
    Readings readings = take_readings(ui);
    float line = ui->fonts.line;
    float width = -CELL_GAP * line;
    for (int i = 0; i < readings.count; i++) {
        width += width_of_cell(ui, &readings.all[i]) + CELL_GAP * line;
    }
    if (readings.count == 0) {
        return 0;
    }
    if (readings.count > MOST_LARGE_SCORES || width > right - left) {
        width = float_min(right - left, (right - left >= 26 * line ? 30.0f : 15.0f) * line);
        Column list = {{place_between(ui, width, left, right), line}, .width = width};
        return widget_panel_with(ui, list, lay_out_score_list) + 1.5f * line;
    }
    Column row = {{place_between(ui, width, left, right), line}, .width = width};
    float height = (CELL_HEIGHT - 0.3f) * line;
    widget_panel(ui, row.at, vec2(width, height));
    for (int i = 0; i < readings.count; i++) {
        if (i > 0) {
            float x = roundf(row.at.x - CELL_GAP * line / 2);
            canvas_box(ui->canvas, vec2(x, row.at.y), vec2(x + 1, row.at.y + height),
                       COLOUR_WALL_DARK);
        }
        draw_reading(ui, &readings.all[i],
                     layout_cut_left(&row, width_of_cell(ui, &readings.all[i]), CELL_GAP * line));
    }
    return row.at.y + (CELL_HEIGHT + 0.2f) * line;
}
