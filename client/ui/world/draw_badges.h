// What is said about a soldier beside its figure: health, marks, and why it holds its fire.
#pragma once

#include "client/ui/ui.h"

void draw_hold_icon(Canvas *canvas, uint8_t reason, Circle place);

// The letter of a go-code, on a disc.
void draw_code_badge(Ui *ui, Vec2 at, int code);
void draw_badges(Ui *ui);
