// Benchmarks. Each row compares two measurements of CPU time or size made in the same run.
#include "common/os/clock.h"
#include "server/formats/map_file.h"
#include "tests/support/stage.h"

enum {
    ROOM = 15,
    TICKS = 20 * TICKS_PER_SECOND,
    ORDER_TICKS = 10 * TICKS_PER_SECOND
};

static Vec2 place_near(Rng *rng, const Sim *sim, Vec2 centre, float reach) {
    for (;;) {
        float x = centre.x + rng_between(rng, -reach, reach);
        Vec2 at = vec2(x, centre.y + rng_between(rng, -reach, reach));
        if (nav_fits(sim_nav(sim), at)) {
            return at;
        }
    }
}

// Microseconds for one soldier's tick, planning included, with every squad always on the march.
static double cost_of_marching(int rooms, int squads) {
    Level level = level_of_rooms(rooms, ROOM, 2, false, 1);
    Error error;
    Sim *sim = sim_create(&(SimDesc){&level, rules_default(), .max_squads = squads}, &error);
    Rng rng = {1};
    Vec2 *goals = ALLOC(Vec2, squads);
    Input *inputs = ALLOC(Input, squads);
    float half = (float)level.width / 2;
    for (int squad = 0; squad < squads; squad++) {
        goals[squad] = place_near(&rng, sim, vec2(half, half), half);
        sim_add_squad(sim, squad, &(SquadDesc){.at = goals[squad]});
    }
    Micros start = clock_cpu();
    for (int tick = 0; tick < TICKS; tick++) {
        int count = 0;
        for (int squad = 0; squad < squads; squad++) {
            if (tick == 0 || (tick + squad) % ORDER_TICKS == 0) {
                goals[squad] = place_near(&rng, sim, goals[squad], 40);
                inputs[count++] = (Input){INPUT_ORDER, (uint32_t)squad, {ORDER_MOVE, goals[squad]}};
            }
        }
        sim_step(sim, inputs, count);
    }
    double cost = (double)(clock_cpu() - start) / TICKS / (squads * DEFAULT_SQUAD_SOLDIERS);
    free(goals);
    free(inputs);
    sim_destroy(sim);
    level_free(&level);
    return cost;
}

// One layer, with a wall on about one tile in seven.
static Buffer tiled_map(int side, bool json) {
    char head[256];
    snprintf(head, sizeof head,
             json ? "{\"width\":%d,\"height\":%d,\"tilewidth\":8,\"tileheight\":8,\"layers\":[{"
                    "\"name\":\"solid\",\"data\":["
                  : "<map width='%d' height='%d' tilewidth='8' tileheight='8'><layer "
                    "name='solid'><data encoding='csv'>",
             side, side);
    const char *tail = json ? "0]}]}" : "0</data></layer></map>";
    Buffer text = {0};
    Rng rng = {1};
    buffer_append(&text, head, strlen(head));
    for (int i = 1; i < side * side; i++) {
        buffer_append(&text, rng_below(&rng, 7) ? "0," : "1,", 2);
    }
    buffer_append(&text, tail, strlen(tail));
    return text;
}

// Nanoseconds a tile, to load a map or to refuse one that lacks its last few bytes.
static double cost_of_loading(int side, bool json, bool cut) {
    Buffer text = tiled_map(side, json);
    text.size -= cut ? 4 : 0;
    int rounds = 2 * 2048 * 2048 / side / side;
    Micros start = clock_cpu();
    for (int i = 0; i < rounds; i++) {
        Level level;
        Error error;
        CHECK(map_read(buffer_bytes(&text), "bench", &level, &error) != cut, "%s",
              cut ? "it loaded" : error.text);
        level_free(&level);
    }
    buffer_free(&text);
    return 1000 * (double)(clock_cpu() - start) / rounds / side / side;
}

static void print_row(const char *what, double first, double second, const char *unit) {
    printf("%-58s %9.3f %9.3f %-3s %6.2fx\n", what, first, second, unit, second / first);
}

int main(void) {
    double few = cost_of_marching(10, 200);
    print_row("a soldier's tick: 1,000, then 10,240 at the same density", few,
              cost_of_marching(32, 2048), "us");
    for (int json = 0; json < 2; json++) {
        double small = cost_of_loading(256, json, false);
        double large = cost_of_loading(2048, json, false);
        print_row(json ? "a tile of JSON: 256x256, then 2048x2048"
                       : "a tile of TMX: 256x256, then 2048x2048",
                  small, large, "ns");
        print_row("  the larger loaded, then refused for being cut short", large,
                  cost_of_loading(2048, json, true), "ns");
    }
    return 0;
}
