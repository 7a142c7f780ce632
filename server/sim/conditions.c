#include "server/sim/conditions.h"

#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

typedef struct Name {
    char text[MAX_PROSE_BYTES + 1];
} Name;

static bool next_name(Bytes *condition, Name *name, Term *term) {
    size_t length = 0;
    while (length < condition->size && !strchr("&|", condition->data[length])) {
        length++;
    }
    if (condition->size == 0) {
        return false;
    }
    Bytes word = text_trim((Bytes){condition->data, length});
    *term = (Term){.negated = word.size > 0 && word.data[0] == '!',
                   .ends_clause = length + 1 >= condition->size || condition->data[length] == '|'};
    word = text_trim(bytes_after(word, term->negated));
    snprintf(name->text, sizeof name->text, "%.*s", (int)word.size, word.data);
    *condition = bytes_after(*condition, length + (length < condition->size));
    return true;
}

static bool is_goods(const Name *name) {
    return name->text[0] == '[' && name->text[strlen(name->text) - 1] == ']';
}

static bool read_stock(const Name *name, Stock *stock, Error *error) {
    Name list;
    snprintf(list.text, sizeof list.text, "%.*s%s", (int)strlen(name->text) - 2, name->text + 1,
             strchr(name->text, ':') ? "" : ":1");
    Goods goods = {0};
    bool ok = goods_add_list(&goods, list.text, 1, error) &&
              (goods.count == 1 || FAIL(error, "'%.60s' must name one item", name->text));
    *stock = goods.stocks[0];
    return ok;
}

bool condition_next(Bytes *condition, const char *map, Term *term) {
    Name name;
    bool found = next_name(condition, &name, term);
    if (found && !(is_goods(&name) && read_stock(&name, &term->stock, &(Error){0}))) {
        term->key = flag_key(map, name.text);
    }
    return found;
}

Bytes condition_terms(const char *condition, Clauses *room) {
    bool has_groups =
        condition && strchr(condition, '(') && clauses_expand(condition, room, &(Error){0});
    return text_bytes(has_groups ? room->text : condition ? condition : "");
}

bool condition_check(const char *condition, Error *error) {
    Clauses clauses;
    if (!clauses_expand(condition, &clauses, error)) {
        return false;
    }
    Bytes rest = text_bytes(clauses.text);
    Name name;
    for (Term term; next_name(&rest, &name, &term);) {
        if (!(is_goods(&name) ? read_stock(&name, &term.stock, error)
                              : flag_name_check(name.text, error))) {
            return false;
        }
    }
    return true;
}

static bool term_holds(const Flags *flags, const Inventory *inventory, const Term *term) {
    if (term->stock.count == 0) {
        return flags_has(flags, term->key.text) != term->negated;
    }
    return !inventory ||
           (inventory_count(inventory, term->stock.item) >= term->stock.count) != term->negated;
}

// A | used to be a letter like any other, so a flag that has one in its name still counts.
static bool names_a_set_flag(const Flags *flags, const char *map, const char *condition) {
    return strchr(condition, '|') && flags_has(flags, flag_key(map, condition).text);
}

bool condition_holds(const Flags *flags, const Inventory *inventory, const char *map,
                     const char *condition) {
    if (!condition || !condition[0]) {
        return true;
    }
    Clauses room;
    Bytes rest = condition_terms(condition, &room);
    bool clause_holds = true;
    for (Term term; condition_next(&rest, map, &term);) {
        clause_holds = clause_holds && term_holds(flags, inventory, &term);
        if (term.ends_clause && clause_holds) {
            return true;
        }
        clause_holds |= term.ends_clause;
    }
    return names_a_set_flag(flags, map, condition);
}

int condition_progress(const Flags *flags, const char *map, const char *condition, int *terms) {
    Clauses room;
    Bytes rest = condition_terms(condition, &room);
    int best = 0;
    int met = 0;
    int seen = 0;
    *terms = 0;
    for (Term term; condition_next(&rest, map, &term);) {
        met += term_holds(flags, NULL, &term);
        seen++;
        if (term.ends_clause) {
            bool is_nearer = *terms == 0 || seen - met < *terms - best;
            best = is_nearer ? met : best;
            *terms = is_nearer ? seen : *terms;
            met = seen = 0;
        }
    }
    return best;
}

int condition_first_lacking(const Flags *flags, const char *map, const char *condition) {
    Clauses room;
    Bytes rest = condition_terms(condition, &room);
    int number = 0;
    for (Term term; condition_next(&rest, map, &term) && term_holds(flags, NULL, &term);) {
        number++;
    }
    return number;
}
