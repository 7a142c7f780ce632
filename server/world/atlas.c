#include "server/world/atlas.h"

#include "common/base/guess.h"
#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

#define USUAL_TABLE "default"

static void free_sources(SourceFile *sources, int count) {
    for (int i = 0; i < count; i++) {
        FREE_ALL(sources[i].name, sources[i].path);
        buffer_free(&sources[i].contents);
    }
    free(sources);
}

static void free_table(LootTable *table) {
    for (int i = 0; i < table->entry_count; i++) {
        free(table->entries[i].item);
    }
    FREE_ALL(table->entries, table->name, table->always);
}

static void free_node(DialogueNode *node) {
    for (int i = 0; i < node->answer_count; i++) {
        Answer *answer = &node->answers[i];
        FREE_ALL(answer->text, answer->requires, answer->sets, answer->takes, answer->gives,
                 answer->does);
    }
    FREE_ALL(node->answers, node->name, node->text);
}

void dialogue_free(Dialogue *dialogue) {
    for (int i = 0; i < dialogue->node_count; i++) {
        free_node(&dialogue->nodes[i]);
    }
    free_node(&dialogue->start);
    FREE_ALL(dialogue->nodes, dialogue->name, dialogue->speaker);
}

static void free_catalogue(Catalogue *catalogue) {
    for (int i = 0; i < catalogue->phrase_count; i++) {
        FREE_ALL(catalogue->phrases[i].key, catalogue->phrases[i].text);
    }
    FREE_ALL(catalogue->phrases, catalogue->language);
}

static void free_rules_of_play(Atlas *atlas) {
    for (int i = 0; i < atlas->team_count; i++) {
        FREE_ALL(atlas->teams[i].name, atlas->teams[i].spawn, atlas->teams[i].goal);
    }
    for (int i = 0; i < atlas->forfeit_count; i++) {
        free(atlas->forfeits[i].item);
    }
    for (int i = 0; i < atlas->script_count; i++) {
        FREE_ALL(atlas->scripts[i].sets, atlas->scripts[i].gives, atlas->scripts[i].opens,
                 atlas->scripts[i].fault);
        flags_free(&atlas->scripts[i].quotes);
        flags_free(&atlas->scripts[i].required);
    }
    FREE_ALL(atlas->teams, atlas->forfeits, atlas->scripts);
}

void atlas_free(Atlas *atlas) {
    if (!atlas) {
        return;
    }
    free_sources(atlas->maps, atlas->map_count);
    free_sources(atlas->files, atlas->file_count);
    for (int i = 0; i < atlas->table_count; i++) {
        free_table(&atlas->tables[i]);
    }
    for (int i = 0; i < atlas->dialogue_count; i++) {
        dialogue_free(&atlas->dialogues[i]);
    }
    for (int i = 0; i < atlas->catalogue_count; i++) {
        free_catalogue(&atlas->catalogues[i]);
    }
    for (int i = 0; i < atlas->objective_count; i++) {
        Objective *objective = &atlas->objectives[i];
        FREE_ALL(objective->text, objective->done, objective->map, objective->parts,
                 objective->markers);
    }
    for (int i = 0; i < atlas->rename_count; i++) {
        FREE_ALL(atlas->renames[i].from, atlas->renames[i].to);
    }
    for (int i = 0; i < atlas->slip_count; i++) {
        FREE_ALL(atlas->slips[i].place, atlas->slips[i].what, atlas->slips[i].nearest);
    }
    FREE_ALL(atlas->renames, atlas->slips, atlas->tables, atlas->dialogues, atlas->catalogues,
             atlas->objectives);
    free_rules_of_play(atlas);
    gallery_free(&atlas->gallery);
    flags_free(&atlas->lasting);
    flags_free(&atlas->keys);
    flags_free(&atlas->settable);
    *atlas = (Atlas){0};
}

Rules atlas_settle(const Atlas *atlas, const Rules *given, Armoury *armoury) {
    Rules rules = rules_over(*given, &atlas->rules);
    draft_settle(&atlas->draft, &rules, armoury);
    return rules;
}

// Whether `written` is the name, alone or as a file with any folder and extension.
static bool names_file(const char *written, const char *name) {
    const char *slash = strrchr(written, '/');
    const char *file = slash ? slash + 1 : written;
    size_t length = strlen(name);
    return strncmp(file, name, length) == 0 && (file[length] == '\0' || file[length] == '.');
}

int atlas_find_map(const Atlas *atlas, const char *name) {
    int found = NO_MAP;
    for (int map = 0; map < atlas->map_count; map++) {
        const char *own = atlas->maps[map].name;
        if (names_file(name, own) &&
            (found == NO_MAP || strlen(own) > strlen(atlas->maps[found].name))) {
            found = map;
        }
    }
    return found;
}

const char *atlas_name_unit(const Atlas *atlas, const char *saved) {
    size_t skip = strlen(UNIT_PREFIX);
    for (const Rename *one = atlas->renames; one != END_OF(atlas->renames, atlas->rename_count);
         one++) {
        if (strncmp(one->from, UNIT_PREFIX, skip) == 0 &&
            strncmp(one->to, UNIT_PREFIX, skip) == 0 && strcmp(one->from + skip, saved) == 0) {
            return one->to + skip;
        }
    }
    return saved;
}

int atlas_find_map_exactly(const Atlas *atlas, const char *name) {
    int map = atlas_find_map(atlas, name);
    return map != NO_MAP && strcmp(atlas->maps[map].name, name) == 0 ? map : NO_MAP;
}

int atlas_find_team(const Atlas *atlas, const char *name) {
    for (int team = 0; name && team < atlas->team_count; team++) {
        char number[12];
        snprintf(number, sizeof number, "%d", team);
        if (text_equal_folded(atlas->teams[team].name, name) || strcmp(number, name) == 0) {
            return team;
        }
    }
    return NO_TEAM;
}

bool atlas_has_rivals(const Atlas *atlas) {
    unsigned sides = 0;
    for (int team = 0; team < atlas->team_count; team++) {
        sides |= (unsigned)!atlas->teams[team].is_closed << atlas->sides[team];
    }
    return sides & (sides - 1);
}

const ScriptFile *atlas_find_script(const Atlas *atlas, const char *name) {
    for (int i = 0; i < atlas->script_count; i++) {
        if (strcmp(atlas->scripts[i].name, name) == 0) {
            return &atlas->scripts[i];
        }
    }
    return NULL;
}

bool atlas_script_sets(const Atlas *atlas, const char *key) {
    for (int i = 0; i < atlas->script_count; i++) {
        const ScriptFile *script = &atlas->scripts[i];
        Bytes rest = text_bytes(script->sets ? script->sets : "");
        for (Bytes field; text_next_field(&rest, ',', &field);) {
            FlagKey name;
            snprintf(name.text, sizeof name.text, "%.*s", (int)field.size, field.data);
            if (flag_matches(flag_key(script->name, name.text).text, key)) {
                return true;
            }
        }
    }
    return false;
}

const ScriptFile *atlas_find_module(const Atlas *atlas, const char *name) {
    const ScriptFile *exact = atlas_find_script(atlas, name);
    return exact ? exact : atlas_find_script(atlas, atlas_module_path(name).text);
}

FlagKey atlas_module_path(const char *name) {
    FlagKey path;
    TEXT_COPY(path.text, name);
    for (char *dot = path.text; (dot = strchr(dot, '.'));) {
        *dot = '/';
    }
    return path;
}

// A map's script and all that it requires. Release with free().
static const ScriptFile **list_scripts(const Atlas *atlas, int map) {
    const ScriptFile **found = ALLOC(const ScriptFile *, atlas->script_count + 2);
    bool *is_found = ALLOC(bool, atlas->script_count);
    found[0] = atlas_find_script(atlas, atlas->maps[map].name);
    for (int next = 0, count = 1; found[next]; next++) {
        const char *name;
        for (size_t cursor = 0; (name = flags_next_known(&found[next]->required, &cursor));) {
            const ScriptFile *module = atlas_find_module(atlas, name);
            if (module && !is_found[module - atlas->scripts]) {
                is_found[module - atlas->scripts] = true;
                found[count++] = module;
            }
        }
    }
    free(is_found);
    return found;
}

bool atlas_script_sends(const Atlas *atlas, int from, int to) {
    const ScriptFile **scripts = list_scripts(atlas, from);
    bool travels = false;
    bool names_it = false;
    for (int i = 0; scripts[i]; i++) {
        travels |= scripts[i]->travels;
        names_it |= flags_has(&scripts[i]->quotes, atlas->maps[to].name);
    }
    free((void *)scripts);
    return from != to && travels && names_it;
}

bool atlas_script_quotes(const Atlas *atlas, int map, const char *text) {
    const ScriptFile **scripts = list_scripts(atlas, map);
    bool does = false;
    for (int i = 0; scripts[i] && !does; i++) {
        const char *quote;
        does = flags_has(&scripts[i]->quotes, text);
        for (size_t cursor = 0;
             !does && (quote = flags_next_known(&scripts[i]->quotes, &cursor));) {
            does = text_equal_folded(quote, text);
        }
    }
    free((void *)scripts);
    return does;
}

int atlas_portal_target(const Atlas *atlas, int from, const LevelObject *portal) {
    const char *name = level_object_text(portal, "map");
    return name                                   ? atlas_find_map(atlas, name)
           : level_object_text(portal, "arrival") ? from
                                                  : NO_MAP;
}

const Dialogue *atlas_find_dialogue(const Atlas *atlas, const char *name) {
    const Dialogue *found = NULL;
    for (int i = 0; name && i < atlas->dialogue_count; i++) {
        const Dialogue *dialogue = &atlas->dialogues[i];
        if (names_file(name, dialogue->name) &&
            (!found || strlen(dialogue->name) > strlen(found->name))) {
            found = dialogue;
        }
    }
    return found;
}

const LootTable *atlas_find_table(const Atlas *atlas, const char *name) {
    name = name ? name : USUAL_TABLE;
    for (int i = 0; i < atlas->table_count; i++) {
        if (strcmp(atlas->tables[i].name, name) == 0) {
            return &atlas->tables[i];
        }
    }
    return NULL;
}

static const LootEntry *pick_entry(const LootTable *table, Rng *rng) {
    int total = 0;
    for (int i = 0; i < table->entry_count; i++) {
        total += table->entries[i].weight;
    }
    const LootEntry *entry = table->entries;
    for (int lot = rng_below(rng, total); lot >= entry->weight; entry++) {
        lot -= entry->weight;
    }
    return entry;
}

bool atlas_roll_loot(const Atlas *atlas, const char *loot, Rng rng, Goods *goods, Error *error) {
    const LootTable *table = atlas_find_table(atlas, loot);
    goods->count = 0;
    if (!table && loot && !strchr(loot, ':')) {
        Guess guess = {.typed = loot};
        for (int i = 0; i < atlas->table_count; i++) {
            guess_consider(&guess, atlas->tables[i].name);
        }
        return FAIL(error, "there is no loot table '%.60s', nor is that item:count%s", loot,
                    guess_hint(&guess).text);
    }
    bool ok = goods_add_list(goods, table ? table->always : loot ? loot : USUAL_LOOT, 1, error);
    for (int roll = 0; ok && table && table->entry_count > 0 && roll < table->rolls; roll++) {
        const LootEntry *entry = pick_entry(table, &rng);
        int count = entry->least + rng_below(&rng, entry->most - entry->least + 1);
        ok = !entry->item || count == 0 || goods_add(goods, entry->item, count) ||
             FAIL(error, "the table '%s' gives more than a chest holds", table->name);
    }
    return ok;
}

int atlas_current_objective(const Atlas *atlas, const Flags *flags) {
    int current = 0;
    for (; current < atlas->objective_count; current++) {
        const Objective *objective = &atlas->objectives[current];
        if (!objective->done ||
            !condition_holds(flags, NULL, objective->map ? objective->map : "", objective->done)) {
            break;
        }
    }
    return current;
}

static const char *look_up(const Catalogue *catalogue, const char *key) {
    for (int low = 0, high = catalogue->phrase_count; low < high;) {
        int middle = (low + high) / 2;
        int order = strcmp(catalogue->phrases[middle].key, key);
        if (order == 0) {
            return catalogue->phrases[middle].text;
        }
        low = order < 0 ? middle + 1 : low;
        high = order < 0 ? high : middle;
    }
    return NULL;
}

const char *atlas_translate(const Atlas *atlas, const char *language, const char *key) {
    const char *english = NULL;
    for (int i = 0; i < atlas->catalogue_count; i++) {
        const char *text = look_up(&atlas->catalogues[i], key);
        if (text && text_equal_folded(atlas->catalogues[i].language, language)) {
            return text;
        }
        english = text_equal_folded(atlas->catalogues[i].language, "en") ? text : english;
    }
    return english;
}
