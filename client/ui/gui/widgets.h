// Panels, text and buttons. Each is drawn and declared afresh every frame, and sized in lines of
// text, so the layout follows the window.
#pragma once

#include "client/ui/gui/hotspots.h"
#include "client/ui/gui/layout.h"
#include "client/ui/ui.h"

#define ROW 1.3f // lines, from one row of a list to the next

// The shape of everything: a box with two corners cut off.
void widget_plate(const Ui *ui, Box box, SDL_Color colour);
void widget_edged_plate(const Ui *ui, Box box, SDL_Color edge, SDL_Color colour);

// A plate over the world, which clears while anyone living is under it.
void widget_glass(const Ui *ui, Box box);

// The plate of a button or a field.
void widget_face(const Ui *ui, Box box, bool is_field, bool has_focus);

// Small words with nothing behind them, centred over a point.
void widget_caption(const Ui *ui, Vec2 foot, SDL_Color colour, const char *text);

// Advice is kept away from the fight, in a pile that stands on `floor`, which is raised by it.
void widget_hint(const Ui *ui, float *floor, SDL_Color colour, const char *text);

// The box is that of its contents; the margin goes round it. Clicks on it go no further.
void widget_panel(const Ui *ui, Vec2 at, Vec2 size);

// The same, but nothing shows through it.
void widget_card(const Ui *ui, Vec2 at, Vec2 size);

void widget_text(const Ui *ui, Vec2 at, SDL_Color colour, const char *text);

void widget_centred_text(const Ui *ui, Column cell, Font *font, SDL_Color colour, const char *text);

// At the right end of the row, which it is cut from with a gap.
void widget_text_at_end(const Ui *ui, Column *row, float gap, SDL_Color colour, const char *text);

// Wrapped, taking as much of the column as it needs.
void widget_paragraph(const Ui *ui, Column *column, Font *font, SDL_Color colour, const char *text);

// One line within the cell: in smaller letters if it must be, and failing that cut short.
void widget_label(const Ui *ui, Column cell, SDL_Color colour, const char *text);
void widget_centred_label(const Ui *ui, Column cell, SDL_Color colour, const char *text);

// A label on the left, and on the right a value, which has up to half of the width.
void widget_pair(const Ui *ui, Column cell, const char *label, SDL_Color colour, const char *value);

// The height is in lines.
void widget_bar(const Ui *ui, Column cell, float height, float share, SDL_Color colour);

// A panel of wrapped text, no wider than it need be. Returns the height of the text.
float widget_note(const Ui *ui, Vec2 at, float width, SDL_Color colour, const char *text);

#define CONTROL_PITCH 2.3f // in lines
#define TIGHT_PITCH 1.15f

// What a panel holds. It is called once to measure and once to draw, so no height is written down.
typedef void Contents(const Ui *ui, Column *column);

float widget_measure(const Ui *ui, Column column, Contents *contents);

// On a panel of their own height, which it returns.
float widget_panel_with(const Ui *ui, Column place, Contents *contents);

// On a card in the middle of the window, under a title unless that is NULL. The width is in lines,
// and less if the window is narrow. Returns the room below them.
Column widget_sheet(const Ui *ui, float width, const char *title, Contents *contents);

// Returns whether it has the focus.
bool widget_button(const Ui *ui, Column *column, const char *text, Click click, int number);

// A button of two lines, which the caller writes: it returns the room that there is for them.
Column widget_tall_button(const Ui *ui, Column *column, Click click, int number);

// A button with a value on its right. If the hotspot `turns`, arrows turn it either way.
void widget_setting(const Ui *ui, Column *column, const char *label, const char *value,
                    Hotspot hotspot);

// A setting that is on or off.
void widget_switch(const Ui *ui, Column *column, const char *key, bool is_on, Hotspot hotspot);

typedef struct TextField {
    const char *label, *hint; // the second is shown while it is empty
    char *text;
    size_t capacity;
    bool is_secret;
    Click submit;
} TextField;

void widget_field(const Ui *ui, Column *column, TextField field);

// What has been typed, with a caret if it `is_live`. Of a text that is too long, it shows the end.
void widget_typed_text(const Ui *ui, Vec2 at, float width, const Hotspot *field, bool is_live);

// An arrow or the D-pad: it turns the setting that has the focus, or moves the focus.
void ui_nudge(Ui *ui, const Hotspot *focused, Vec2 way);

// The two things that are done to any field. What does not fit is left off.
void field_type(const Hotspot *field, const char *text);

void field_erase(const Hotspot *field);

// In the middle of the window if there is room there, and otherwise as near to it as can be.
float place_between(const Ui *ui, float width, float left, float right);

void ui_click(Ui *ui, const Hotspot *clicked);
