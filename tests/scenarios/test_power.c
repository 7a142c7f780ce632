// The power fails at any moment of a save's life, from its making on. SORTIE_CUTS sets how often.
#include "server/store/store.h"
#include "tests/support/check.h"
#include "tests/support/power.h"

#include <unistd.h>

enum {
    PLAYERS = 3,
    CHESTS = 200,
    CUTS_A_SAVE = 10,
};

// Each chest holds one gold, and an item named after it so that it can be traced.
typedef struct Ledger {
    Path path;
    uint32_t told[CHESTS]; // the account that heard that it was paid, or zero
    int paid, wrongs;
} Ledger;

static Deed deed_of(int chest, uint32_t account) {
    Deed deed = {.account = account};
    snprintf(deed.guard.text, sizeof deed.guard.text, "m/chest%d", chest);
    goods_add(&deed.goods, deed.guard.text, 1);
    goods_add(&deed.goods, "gold", 1);
    return deed;
}

static int count_wrongs(const Ledger *ledger, const Saved *saved) {
    int wrongs = 0;
    int gold = 0;
    for (int chest = 0; chest < CHESTS; chest++) {
        FlagKey key = deed_of(chest, 0).guard;
        int held = 0;
        for (int i = 0; i < saved->player_count; i++) {
            held += inventory_count(&saved->players[i].inventory, key.text);
        }
        const SavedPlayer *told = saved_find(saved, ledger->told[chest]);
        wrongs += held != flags_has(&saved->flags, key.text);
        wrongs +=
            ledger->told[chest] && !(told && inventory_count(&told->inventory, key.text) == 1);
        gold += held;
    }
    for (int i = 0; i < saved->player_count; i++) {
        gold -= inventory_count(&saved->players[i].inventory, "gold");
    }
    return wrongs + (gold != 0);
}

static bool loot(Ledger *ledger, Store *store, Flags *opened, Rng *rng) {
    SavedPlayer players[PLAYERS];
    Deed deeds[4];
    Batch batch = {players, PLAYERS, .deeds = deeds};
    int chests[COUNT_OF(deeds)];
    for (uint32_t i = 0; i < PLAYERS; i++) {
        players[i] =
            (SavedPlayer){i + 1,
                          {(uint8_t)i},
                          "p",
                          "m",
                          .squad.desc = {.soldier_count = 1, .at = {rng_between(rng, 0, 9)}}};
        TEXT_COPY(players[i].squad.desc.soldiers[0].unit, "rifle");
    }
    for (int tries = 0; tries < COUNT_OF(deeds); tries++) {
        chests[batch.deed_count] = rng_below(rng, CHESTS);
        deeds[batch.deed_count] =
            deed_of(chests[batch.deed_count], 1 + (uint32_t)rng_below(rng, PLAYERS));
        batch.deed_count += flags_set(opened, deeds[batch.deed_count].guard.text);
    }
    bool is_saved = store_write(store, &batch, &(Error){0});
    for (int i = 0; is_saved && i < batch.deed_count; i++) {
        ledger->told[chests[i]] = deeds[i].account;
        ledger->paid++;
    }
    return is_saved;
}

// Some runs are stopped properly, so that the cut falls in the stopping or soon after.
static void play_until_the_cut(Ledger *ledger, Rng *rng, bool syncs_lie) {
    Power *power = power_on(rng_below(rng, 200), syncs_lie);
    Saved saved;
    Error error;
    Store *store = store_open(ledger->path.text, 1, &saved, &error);
    CHECK(store || power_has_failed(power) || syncs_lie, "%s", error.text);
    ledger->wrongs += store ? count_wrongs(ledger, &saved) : !power_has_failed(power);
    CHECK(!store || !store_warning(store) || syncs_lie, "%s", store_warning(store));
    for (int left = rng_below(rng, 12); store && left > 0 && loot(ledger, store, &saved.flags, rng);
         left--) {
    }
    store_close(store);
    saved_free(&saved);
    power_cut(power, rng);
}

static void remove_save(const Ledger *ledger) {
    static const char *const ENDINGS[] = {"", "-wal", "-shm", ".old1-wal"};
    for (int i = 0; i < COUNT_OF(ENDINGS); i++) {
        Path path;
        assert_true(path_format(&path, &(Error){0}, "%s%s", ledger->path.text, ENDINGS[i]));
        unlink(path.text);
    }
}

static int count_wrongs_after(int cuts, bool syncs_lie) {
    char folder[] = "/tmp/sortie-XXXXXX";
    assert_non_null(mkdtemp(folder));
    int wrongs = 0;
    int paid = 0;
    for (int first = 0; first < cuts; first += CUTS_A_SAVE) {
        Rng rng = {(uint64_t)first};
        Ledger ledger = {0};
        assert_true(path_format(&ledger.path, &(Error){0}, "%s/save", folder));
        for (int cut = 0; cut < CUTS_A_SAVE; cut++) {
            play_until_the_cut(&ledger, &rng, syncs_lie);
        }
        Saved saved;
        Store *store = store_open(ledger.path.text, 1, &saved, &(Error){0});
        wrongs += ledger.wrongs + (store ? count_wrongs(&ledger, &saved) : 1);
        paid += ledger.paid;
        store_close(store);
        saved_free(&saved);
        remove_save(&ledger);
    }
    rmdir(folder);
    print_message("%d power cuts, %d chests paid, %d lost or doubled\n", cuts, paid, wrongs);
    CHECK(syncs_lie || paid > cuts, "only %d chests were paid", paid);
    return wrongs;
}

TEST(a_power_cut_loses_and_doubles_nothing) {
    const char *given = getenv("SORTIE_CUTS");
    assert_int_equal(count_wrongs_after(given ? (int)strtol(given, NULL, 10) : 100, false), 0);
}

TEST(the_ledger_notices_a_disk_that_does_not_sync) {
    assert_true(count_wrongs_after(30, true) > 0);
}

RUN_TESTS(CASE(a_power_cut_loses_and_doubles_nothing),
          CASE(the_ledger_notices_a_disk_that_does_not_sync))
