#include "server/sim/clauses.h"

#include <stdio.h>
#include <string.h>

#include "common/base/text.h"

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

// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_NESTING
static bool read_term(Parser *parser, bool negated, Clauses *clauses) {
    negated ^= take(parser, '!');
    if (!take(parser, '(')) {
        return read_name(parser, negated, clauses);
    }
    bool ok = (++parser->depth <= MAX_NESTING ||
               FAIL(parser->error, "its parentheses are more than %d deep", MAX_NESTING)) &&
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
