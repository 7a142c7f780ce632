#include "client/ui/state/stains.h"

#include <string.h>

void stains_add(Stains *stains, StainKind kind, Stain stain) {
    stains->all[kind][stains->next[kind]] = stain;
    stains->next[kind] = (stains->next[kind] + 1) % MAX_STAINS;
    stains->counts[kind] = int_min(stains->counts[kind] + 1, MAX_STAINS);
}

void stains_clear(Stains *stains) {
    memset(stains, 0, sizeof *stains);
}
