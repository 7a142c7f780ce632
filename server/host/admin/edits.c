#include "server/host/admin/edits.h"

#include "server/host/players/players.h"

#include <string.h>

static void change_key(Host *host, const Edit *edit, const PublicKey *key) {
    const SavedPlayer *owner = saved_find(&host->roster.saved, edit->account);
    PublicKey old;
    memcpy(old.bytes, owner->key, sizeof old.bytes);
    players_expel(host, &old, GOODBYE_REPLACED, REKEYED_TEXT);
    players_expel(host, key, GOODBYE_KICKED,
                  "the operator has given you your old name back; join again with it");
    roster_change_key(&host->roster, edit->account, edit->key, edit->dead_key);
}

void edits_carry_out(Host *host, const Edit *edit) {
    PublicKey key;
    memcpy(key.bytes, edit->key, sizeof key.bytes);
    if (edit->kind == EDIT_SET_FLAG || edit->kind == EDIT_CLEAR_FLAG) {
        game_apply(&host->core.game,
                   (Input){INPUT_FLAG,
                           .flag = {edit->text.text, .clears = edit->kind == EDIT_CLEAR_FLAG}});
    } else if (edit->kind == EDIT_BAN) {
        bans_add(&host->bans, &key);
        players_expel_banned(host);
    } else if (edit->kind == EDIT_UNBAN) {
        bans_lift(&host->bans, &key);
    } else if (edit->kind == EDIT_REKEY) {
        change_key(host, edit, &key);
    } else if (edit->kind == EDIT_FORGET) {
        players_expel(host, &key, GOODBYE_KICKED, KICKED_TEXT); // in case they have just come back
        roster_forget(&host->roster, edit->account, edit->dead_key);
    }
}
