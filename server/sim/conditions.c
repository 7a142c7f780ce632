#include "server/sim/conditions.h"

#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

typedef struct Parser {
    const char *at;
    int depth;
    Error *error;
} Parser;

static bool take(Parser *parser, char sign) {
    while (*parser->at == ' ' || *parser->at == '\t') {
        parser->at++;
    }
    bool is_there = *parser->at == sign;
    parser->at += is_there;
    return is_there;
}

static bool append(Parser *parser, Clauses *clauses, const char *sign, Bytes text) {
    size_t length = strlen(clauses->text);
    size_t room = sizeof clauses->text - length;
    return (size_t)snprintf(clauses->text + length, room, "%s%.*s", sign, (int)text.size,
                            text.data) < room ||
           FAIL(parser->error, "without its parentheses it would be longer than %d bytes",
                MAX_CLAUSES_BYTES);
}

// Every clause of the one, with every clause of the other.
static bool multiply(Parser *parser, Clauses *product, const Clauses *factor) {
    Clauses first = *product;
    product->text[0] = '\0';
    bool ok = true;
    for (Bytes lefts = text_bytes(first.text), left; ok && text_next_field(&lefts, '|', &left);) {
        for (Bytes rights = text_bytes(factor->text), right;
             ok && text_next_field(&rights, '|', &right);) {
            ok = append(parser, product, product->text[0] ? "|" : "", left) &&
                 append(parser, product, "&", right);
        }
    }
    return ok;
}

static bool read_name(Parser *parser, bool negated, Clauses *clauses) {
    const char *start = parser->at;
    for (int open = 0;
         !strchr("&|", *parser->at) && (*parser->at != ')' || open > 0 || parser->depth == 0);
         parser->at++) {
        open += (*parser->at == '(') - (*parser->at == ')');
    }
    Bytes name = text_trim((Bytes){(const uint8_t *)start, (size_t)(parser->at - start)});
    clauses->text[0] = '\0';
    return name.size > 0 ? append(parser, clauses, negated ? "!" : "", name)
                         : FAIL(parser->error, "a flag's name is missing from it");
}

static bool read_joined(Parser *parser, char sign, bool negated, Clauses *clauses);

// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_PARENTHESES
static bool read_term(Parser *parser, bool negated, Clauses *clauses) {
    negated ^= take(parser, '!');
    if (!take(parser, '(')) {
        return read_name(parser, negated, clauses);
    }
    bool ok = (++parser->depth <= MAX_PARENTHESES ||
               FAIL(parser->error, "its parentheses are more than %d deep", MAX_PARENTHESES)) &&
              read_joined(parser, '|', negated, clauses) &&
              (take(parser, ')') || FAIL(parser->error, "a ) is missing from it"));
    parser->depth--;
    return ok;
}

// A ! goes in to each term, and turns & and | into each other on the way.
// NOLINTNEXTLINE(misc-no-recursion)
static bool read_joined(Parser *parser, char sign, bool negated, Clauses *clauses) {
    bool ok = true;
    for (int parts = 0; ok && (parts == 0 || take(parser, sign)); parts++) {
        Clauses next;
        Clauses *part = parts == 0 ? clauses : &next;
        ok = sign == '|' ? read_joined(parser, '&', negated, part)
                         : read_term(parser, negated, part);
        if (ok && parts > 0) {
            ok = (sign == '&') != negated ? multiply(parser, clauses, part)
                                          : append(parser, clauses, "|", text_bytes(part->text));
        }
    }
    return ok;
}

bool clauses_expand(const char *condition, Clauses *clauses, Error *error) {
    Parser parser = {condition ? condition : "", .error = error};
    clauses->text[0] = '\0';
    bool ok = take(&parser, '\0') ||
              (read_joined(&parser, '|', false, clauses) &&
               (take(&parser, '\0') || FAIL(error, "an & or a | is missing after a )")));
    return ok || FAIL_AT(error, "the condition '%.60s'", condition);
}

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
