// What the window does when its session has news.
#pragma once

#include "client/ui/ui.h"

SessionListener ui_listener(Ui *ui);
