#include "server/host/shown.h"

#include "common/base/hash.h"

static bool is_news(uint64_t *known, uint64_t hash) {
    bool differs = *known != hash;
    *known = hash;
    return differs;
}

static void send_aim(ShownSent *told, HostCore *core, int seat) {
    const Player *player = &core->seats.players[seat];
    Aim aim = core_blindfolds(core, seat) ? (Aim){0} : world_aim(core->game.world, seat);
    Prose text = phrase_render(core->game.atlas, player->language, aim.text);
    aim.text = text.text;
    uint64_t hash = hash_word(hash_vec2(hash_text(HASH_START, aim.text), aim.marker), aim.done);
    if (is_news(&told->aim_hash, hash_word(hash_word(hash, aim.progress), aim.goal))) {
        links_send(&core->links, player->peer, &(Message){MESSAGE_OBJECTIVE, .objective = aim});
    }
}

static void send_scores(ShownSent *told, HostCore *core, const Player *player, const Site *site) {
    Scores scores;
    phrase_render_scores(core->game.atlas, player->language,
                         world_scores(core->game.world, site->map), &scores);
    for (int row = 0; row < MAX_SCORES; row++) {
        Message message = message_of_score(&scores, row);
        uint64_t hash =
            hash_text(hash_int(hash_text(HASH_START, message.score.score.label), scores.count),
                      message.score.score.value);
        if (is_news(&told->score_hashes[row], hash) && row < int_max(1, scores.count)) {
            links_send(&core->links, player->peer, &message);
        }
    }
}

static void send_names(HostCore *core, int seat, const Site *site) {
    const Player *player = &core->seats.players[seat];
    BodyReport body;
    for (int rank = 0; sim_report_soldier(site->sim, seat, rank, &body); rank++) {
        Prose name =
            phrase_render_line(core->game.atlas, player->language,
                               world_soldier_name(core->game.world, seat, rank), MAX_LABEL_BYTES);
        links_send(&core->links, player->peer,
                   &(Message){MESSAGE_NAME, .name = {body.id, name.text}});
    }
}

void shown_send_changes(ShownSent *told, HostCore *core, int seat, const Site *site) {
    const World *world = core->game.world;
    const Atlas *atlas = core->game.atlas;
    const Player *player = &core->seats.players[seat];
    if (!told->has_begun) {
        Prose title = phrase_label(atlas, player->language, "map", atlas->maps[site->map].name);
        links_send(&core->links, player->peer, &(Message){MESSAGE_TITLE, .title = title.text});
    }
    bool may_have_moved =
        (world_tick(world) + (Tick)seat) % TICKS_PER_SECOND == 0; // as after a wipe
    if (!told->has_begun || may_have_moved ||
        told->board_version != world_board_version(world, site->map)) {
        told->board_version = world_board_version(world, site->map);
        send_aim(told, core, seat);
        send_scores(told, core, player, site);
    }
    if (told->names_version != world_names_version(world, seat)) {
        told->names_version = world_names_version(world, seat);
        send_names(core, seat, site);
    }
    told->has_begun = true;
}
