#include "client/ui/screens/menu.h"

// Outside a browser, keys and saves are ordinary files, and need no sheet.
void draw_files(const Ui *ui) {
    (void)ui;
}
