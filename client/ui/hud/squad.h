// The squad's panel: each soldier's health, and what they are doing.
#pragma once

#include "client/ui/ui.h"

#define SQUAD_WIDTH 17.5f // in lines

// Returns its top.
float draw_squad(const Ui *ui);
