// Where each widget of a panel goes. It is worked out again only when something has changed.
#pragma once

#include "client/ui/hud/panel/view.h"

void panel_lay_out(const Ui *ui);

Font *panel_font_of(const Ui *ui, const Widget *text);

// The tab of those that is shown, or the end of them if there is none.
int panel_chosen_tab(const Ui *ui, int tabs);

// What a control costs, as words: only the number, for money, since that has its icon.
typedef struct Price {
    Label words;
    char first_item[MAX_ITEM_BYTES + 1]; // empty if it is free
    float width;                         // with the icon
} Price;

Price panel_price_of(const Ui *ui, const Widget *control);

// The part of the map, or of the script's own chart, that a map shows.
Box panel_extent_of(const Ui *ui, const Widget *map);
