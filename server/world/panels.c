#include "server/world/panels.h"

#include "common/base/hash.h"
#include "server/sim/reports.h"
#include "server/world/board.h"

#include <string.h>

#define PANEL_REACH 6.0f // units, from where it was opened

static Board *board_of(const World *world, int squad) {
    return world->places[world->members[squad].map].board;
}

// The fallen count too, or a panel could not be shown to a squad that is down.
static bool is_near(const World *world, int squad, Vec2 at) {
    BodyReport body;
    for (int rank = 0; sim_report_soldier(sim_of_member(world, squad), squad, rank, &body);
         rank++) {
        if (vec2_within(body.at, at, PANEL_REACH)) {
            return true;
        }
    }
    return false;
}

void panels_show(World *world, int squad, Panel panel, bool is_new) {
    Shown *shown = &world->members[squad].shown;
    if (!is_new && shown->panel.count == 0) {
        panel_free(&panel);
        return;
    }
    if (is_new) {
        BodyReport first = {0};
        sim_report_soldier(sim_of_member(world, squad), squad, 0, &first);
        shown->at = first.at;
        shown->is_closing = false;
    }
    uint32_t opening = is_new ? ++world->panels_opened : shown->panel.widgets[0].stamp;
    for (int i = 0; i < panel.count; i++) {
        Widget *widget = &panel.widgets[i];
        const char *price = widget->kind == WIDGET_FIELD ? "" : widget->detail;
        uint32_t offer = (uint32_t)hash_text(hash_word(HASH_START, opening), price) | 1;
        widget->stamp = i == 0 ? opening : widget->flags & IS_PRESSABLE ? offer : 0;
        board_of(world, squad)->digest += widget_hash(widget);
    }
    panel_free(&shown->panel);
    shown->panel = panel;
    shown->version++;
}

void panels_close(World *world, int squad) {
    Shown *shown = &world->members[squad].shown;
    panel_free(&shown->panel);
    shown->version++;
}

bool panels_allow(World *world, int squad, const Press *press) {
    const Panel *panel = &world->members[squad].shown.panel;
    bool closes = strcmp(press->id, CLOSE_ID) == 0;
    const Widget *widget =
        closes ? panel_find_kind(panel, WIDGET_PANEL) : panel_find(panel, press->id);
    bool allows =
        widget && (press->stamp == 0 || press->stamp == widget->stamp) &&
        (closes ? !(widget->flags & IS_REQUIRED) : widget_takes_presses(widget)) &&
        (widget->kind == WIDGET_FIELD ? widget_takes_text(widget, press->text) : !press->text[0]);
    if (!allows && !(closes && !widget)) { // to close one that has just gone is no mistake
        world_refuse(world, squad, REFUSAL_NO_ANSWER, NULL, NULL);
    }
    return allows;
}

// A panel that is closed is hidden at once, since its script may be slow or stopped. It is kept
// until the script has heard, so that what was pressed just before still counts.
void panels_press(World *world, int squad, const Press *press) {
    Shown *shown = &world->members[squad].shown;
    if (shown->is_closing && shown->panel.count > 0) {
        if (strcmp(press->id, CLOSE_ID) != 0) {
            world_refuse(world, squad, REFUSAL_NO_ANSWER, NULL, NULL);
        }
        return;
    }
    if (!panels_allow(world, squad, press)) {
        return;
    }
    ScriptEvent told = {SCRIPT_PRESSED, squad, .press = *press};
    shown->is_closing = strcmp(press->id, CLOSE_ID) == 0;
    shown->version += shown->is_closing;
    told.press.stamp =
        (shown->is_closing ? shown->panel.widgets : panel_find(&shown->panel, press->id))->stamp;
    world_tell_script(world, world->members[squad].map, told);
}

void panels_step(World *world, int squad) {
    const Shown *shown = &world->members[squad].shown;
    if (shown->panel.count > 0 && !(shown->panel.widgets[0].flags & (IS_REQUIRED | IS_STAYING)) &&
        !is_near(world, squad, shown->at)) {
        panels_press(world, squad, &(Press){.id = CLOSE_ID});
    }
}

bool panels_set_gauge(Board *board, const Widget *gauge, bool is_shown) {
    Panel *gauges = &board->gauges;
    int index = 0;
    while (index < gauges->count && !(gauges->widgets[index].kind == gauge->kind &&
                                      gauges->widgets[index].team == gauge->team &&
                                      strcmp(gauges->widgets[index].id, gauge->id) == 0)) {
        index++;
    }
    bool is_there = index < gauges->count;
    if (is_shown ? is_there && widget_hash(&gauges->widgets[index]) == widget_hash(gauge)
                 : !is_there) {
        return true;
    }
    if (index == MAX_GAUGES) {
        return false;
    }
    if (is_shown) {
        panel_put(gauges, index, gauge);
    } else {
        panel_remove(gauges, index);
    }
    board->version++;
    board->digest += widget_hash(gauge);
    return true;
}

static void add_rendered(Panel *panel, Widget widget, const World *world, const char *language) {
    const Atlas *atlas = world->desc.atlas;
    Prose text = phrase_render(atlas, language, widget.text);
    Prose value = phrase_render_line(
        atlas, language, widget.kind == WIDGET_FIGURE ? widget.detail : NULL, MAX_PRICE_BYTES);
    widget.text = text.text;
    widget.detail = widget.kind == WIDGET_FIGURE ? value.text : widget.detail;
    panel_put(panel, panel->count, &widget);
}

Panel panels_render(const World *world, int squad, const char *language) {
    const Shown *shown = &world->members[squad].shown;
    Panel rendered = {0};
    for (int i = 0; !shown->is_closing && i < shown->panel.count; i++) {
        add_rendered(&rendered, shown->panel.widgets[i], world, language);
    }
    return rendered;
}

Panel panels_render_gauges(const World *world, int map, int squad, const char *language) {
    const Board *board = world->places[map].board;
    Panel rendered = {0};
    for (int i = 0; board && i < board->gauges.count; i++) {
        Widget gauge = board->gauges.widgets[i];
        if (squad != NO_SQUAD) {
            board_guide(world, squad, &gauge.at, &gauge.size.x);
        }
        if (squad == NO_SQUAD || gauge.team == 0 ||
            (int)gauge.team - 1 == world->members[squad].team) {
            add_rendered(&rendered, gauge, world, language);
        }
    }
    return rendered;
}

Panel panels_render_labels(const World *world, int map, const char *language) {
    const Level *level = sim_level(world->places[map].sim);
    Panel labels = {0};
    for (int i = 0; i < level->object_count && labels.count < MAX_LABELS; i++) {
        const LevelObject *person = &level->objects[i];
        if (person->family != FAMILY_NPC || !person->name[0] ||
            strlen(person->name) > MAX_ID_BYTES || panel_find(&labels, person->name)) {
            continue;
        }
        const Dialogue *dialogue =
            atlas_find_dialogue(world->desc.atlas, level_object_text(person, "dialogue"));
        Widget label = {WIDGET_LABEL, .id = person->name,
                        .text = dialogue && dialogue->speaker ? dialogue->speaker : person->name};
        add_rendered(&labels, label, world, language);
    }
    return labels;
}
