// A condition is terms joined by & and |, of which & binds tighter. A term is a flag, or goods in
// brackets that a squad must hold, as [key] or [gold:10]. It may also be a condition in
// parentheses. A ! before it means the opposite.
#pragma once

#include "common/base/error.h"
#include "protocol/types/goods.h"
#include "server/sim/flags.h"

enum {
    MAX_CLAUSES_BYTES = 4096,
    MAX_PARENTHESES = 8
};

// Room to rewrite a condition without its parentheses, as clauses joined by |.
typedef struct Clauses {
    char text[MAX_CLAUSES_BYTES + 1];
} Clauses;

// A ( opens a group only where a term would start, so a flag may be called "gate (north)".
bool clauses_expand(const char *condition, Clauses *clauses, Error *error);

typedef struct Term {
    FlagKey key; // empty if it is goods
    Stock stock;
    bool negated;
    bool ends_clause; // no & follows it
} Term;

// The first gives a condition with no parentheses, and the second takes the next term off that.
Bytes condition_terms(const char *condition, Clauses *room);
bool condition_next(Bytes *condition, const char *map, Term *term);

// For all of these, NULL is a condition that always holds.
bool condition_check(const char *condition, Error *error);

// With no inventory, whatever it says of goods is taken to hold.
bool condition_holds(const Flags *flags, const Inventory *inventory, const char *map,
                     const char *condition);

// How many of the terms hold, in the clause that is nearest to holding, and how many that has.
int condition_progress(const Flags *flags, const char *map, const char *condition, int *terms);

// The number of the first term that does not hold, from 0; or else how many there are.
int condition_first_lacking(const Flags *flags, const char *map, const char *condition);
