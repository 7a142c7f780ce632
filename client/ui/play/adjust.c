#include "client/ui/play/adjust.h"

static void tell_if_not_kept(Ui *ui, bool is_kept, const Error *error) {
    if (!is_kept) {
        log_line(&ui->connection.wished.log, LOG_WARNING, "%s", error->text);
        menu_set_trouble(&ui->menu, words_fill(&ui->words, "trouble.settings", NULL, NULL));
    }
}

void adjust_dial(Ui *ui, Dial dial, int step) {
    Error error;
    tell_if_not_kept(ui, settings_turn_dial(&ui->settings, dial, step, &error), &error);
    if (dial == DIAL_VOLUME) {
        if (ui->settings.is_muted) {
            settings_toggle_muted(&ui->settings);
        }
        sound_set_volume(ui->sound, settings_loudness(&ui->settings));
        sound_play(ui->sound, NOISE_SHOT, 1, 0);
    }
}

// A server takes a player's language as they join.
void adjust_language(Ui *ui, int step) {
    const char *language = words_next_language(&ui->words, step);
    Error error;
    words_free(&ui->words);
    ui->words = words_make(language);
    if (ui->connection.transport) {
        menu_set_trouble(&ui->menu, words_fill(&ui->words, "settings.next_time", NULL, NULL));
    }
    tell_if_not_kept(ui, settings_set_language(&ui->settings, language, &error), &error);
}

void adjust_key(Ui *ui, SDL_Scancode key) {
    Bindings bindings = ui->settings.bindings;
    const char *name = SDL_GetScancodeName(key);
    Error error;
    if (key != SDL_SCANCODE_ESCAPE && name[0] && bindings_set(&bindings, ui->menu.rebound, name)) {
        tell_if_not_kept(ui, settings_set_bindings(&ui->settings, &bindings, &error), &error);
    }
    menu_await_key(&ui->menu, ACTION_COUNT);
}

void adjust_keys_to_usual(Ui *ui) {
    Bindings usual = bindings_default();
    Error error;
    tell_if_not_kept(ui, settings_set_bindings(&ui->settings, &usual, &error), &error);
}
