#include "server/world/phrases.h"

#include <stdio.h>
#include <string.h>

#include "common/base/text.h"

// The engine's own panels use these. A world may have other words for them, or more languages.
static const char *stock_words(const char *language, const char *key) {
    static const char *const LANGUAGES[] = {"en", "fr", "ru"};
    static const char *const WORDS[][1 + COUNT_OF(LANGUAGES)] = {
        {"lobby.title", "Lobby", "Salon", "Лобби"},
        {"lobby.ready", "Ready", "Prêt", "Готов"},
        {"lobby.start", "Start now", "Commencer", "Начать"},
        {"lobby.join", "Join", "Rejoindre", "Вступить"},
        {"lobby.kick", "Kick", "Exclure", "Выгнать"},
        {"lobby.waiting", "It starts when all are ready.", "Départ quand tous sont prêts.",
         "Начнём, когда все будут готовы."},
        {"lobby.too_few", "Waiting for more players.", "En attente d’autres joueurs.",
         "Ждём других игроков."},
        {"lobby.soon", "It starts when the clock runs out.", "Départ à la fin du compte à rebours.",
         "Начнём, когда выйдет время."},
        {"lobby.wait", "Wait", "Attendre", "Подождать"},
        {"lobby.starting", "Starting…", "C’est parti…", "Начинаем…"},
    };
    for (int i = 0; i < COUNT_OF(WORDS); i++) {
        if (strcmp(key, WORDS[i][0]) == 0) {
            return WORDS[i][1 + int_max(0, text_find(language, LANGUAGES, COUNT_OF(LANGUAGES)))];
        }
    }
    return key;
}

// A team that the world has no word for goes by its name.
static const char *translated(const Atlas *atlas, const char *language, const char *key) {
    const char *words = language ? atlas_translate(atlas, language, key) : key;
    bool is_a_team =
        !words && strncmp(key, "team.", 5) == 0 && atlas_find_team(atlas, key + 5) != NO_TEAM;
    return words ? words : is_a_team ? key + 5 : stock_words(language, key);
}

// Takes the text up to the next mark.
static Prose take_part(const char **phrase) {
    size_t length = strcspn(*phrase, PHRASE_VALUE PHRASE_KEY);
    Prose part;
    text_copy(part.text, length < sizeof part.text ? length + 1 : sizeof part.text, *phrase);
    *phrase += length;
    return part;
}

static void append(Prose *prose, const char *text) {
    size_t length = strlen(prose->text);
    text_copy(prose->text + length, sizeof prose->text - length, text);
}

Prose phrase_render(const Atlas *atlas, const char *language, const char *phrase) {
    phrase = phrase ? phrase : "";
    Prose key = take_part(&phrase);
    Prose values[MAX_PHRASE_VALUES];
    int count = 0;
    while (*phrase && count < MAX_PHRASE_VALUES) {
        bool is_key = *phrase++ == PHRASE_KEY[0];
        Prose value = take_part(&phrase);
        TEXT_COPY(values[count].text,
                  is_key ? translated(atlas, language, value.text) : value.text);
        count++;
    }
    Prose prose = {""};
    const char *rest = translated(atlas, language, key.text);
    for (const char *brace = strchr(rest, '{'); brace; brace = strchr(brace + 1, '{')) {
        if (brace[1] >= '1' && brace[1] < '1' + count && brace[2] == '}') {
            Prose before;
            snprintf(before.text, sizeof before.text, "%.*s", (int)(brace - rest), rest);
            append(&prose, before.text);
            append(&prose, values[brace[1] - '1'].text);
            rest = brace + 3;
        }
    }
    append(&prose, rest);
    text_make_prose(prose.text);
    return prose;
}

Prose phrase_render_line(const Atlas *atlas, const char *language, const char *phrase,
                         size_t most) {
    Prose line;
    text_copy(line.text, most + 1, phrase_render(atlas, language, phrase).text);
    for (char *end; (end = strchr(line.text, '\n'));) {
        *end = ' ';
    }
    return line;
}

Prose phrase_label(const Atlas *atlas, const char *language, const char *sort, const char *name) {
    Prose key;
    snprintf(key.text, sizeof key.text, "%s.%s", sort, name);
    return atlas_translate(atlas, language, key.text)
               ? phrase_render_line(atlas, language, key.text, MAX_LABEL_BYTES)
               : (Prose){""};
}

void phrase_render_scores(const Atlas *atlas, const char *language, const Scores *scores,
                          Scores *rendered) {
    rendered->count = scores->count;
    for (int i = 0; i < scores->count; i++) {
        TEXT_COPY(rendered->rows[i].label,
                  phrase_render_line(atlas, language, scores->rows[i].label, MAX_LABEL_BYTES).text);
        TEXT_COPY(rendered->rows[i].value,
                  phrase_render_line(atlas, language, scores->rows[i].value, MAX_LABEL_BYTES).text);
    }
}

Prose phrase_team_name(const Atlas *atlas, const char *language, int team) {
    Prose name = phrase_label(atlas, language, "team", atlas->teams[team].name);
    return name.text[0] ? name : phrase_render(atlas, NULL, atlas->teams[team].name);
}
