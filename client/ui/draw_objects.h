// Chests, signs, people, props and portals, and the prompt on the one that the leader is facing.
#pragma once

#include "client/ui/draw.h"

void draw_objects(Ui *ui);
void draw_prompt(Ui *ui);

// The nearest to that point of those that can still be used, if it is near enough to be meant.
const LevelObject *object_at(const Ui *ui, Vec2 point);
