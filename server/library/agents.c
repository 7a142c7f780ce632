#include "server/library/agents.h"

#include "common/map/raycast.h"

#include <string.h>

#define STRIDE 2.0f
#define WALL_SIGHT 8.0f
#define SLANT 0.70710678f

// After the attacks, one for each enemy, come the scenario's own actions.
enum {
    WAIT,
    FIRST_STRIDE,
    FIRST_ATTACK = FIRST_STRIDE + 4
};

// Clockwise from north. Strides take every other one.
static const Vec2 WAYS[] = {{0, -1}, {SLANT, -SLANT}, {1, 0},  {SLANT, SLANT},
                            {0, 1},  {-SLANT, SLANT}, {-1, 0}, {-SLANT, -SLANT}};

// A row of observations is one of the first, and one of the second for each friend and then each
// enemy.
typedef struct Self {
    float health, x, y, range, is_stunned, carries, is_busy, time;
    float walls[COUNT_OF(WAYS)];
} Self;

typedef struct Other {
    float is_seen, dx, dy, distance, health, range, is_stunned, carries;
} Other;

// NULL past the last.
static const Order *own_action(const Scenario *scenario, int squad, int number) {
    for (int i = 0; i < scenario->action_count; i++) {
        if (scenario->actions[i].squad == (uint32_t)squad && number-- == 0) {
            return &scenario->actions[i].order;
        }
    }
    return NULL;
}

sortie_shape agents_shape(const Scenario *scenario, unsigned control) {
    sortie_shape shape = {0};
    for (int squad = 0; squad < 2; squad++) {
        int count = scenario->squads[squad].soldier_count;
        shape.soldiers[squad] = count ? count : scenario->atlas.draft.squad_count;
    }
    for (int squad = 0; squad < 2; squad++) {
        int own = 0;
        while (own_action(scenario, squad, own)) {
            own++;
        }
        if (control >> squad & 1) {
            shape.agents += shape.soldiers[squad];
            shape.actions = int_max(shape.actions, FIRST_ATTACK + shape.soldiers[!squad] + own);
        }
    }
    int others = shape.soldiers[0] + shape.soldiers[1] - 1;
    shape.features = (int)((sizeof(Self) + (size_t)others * sizeof(Other)) / sizeof(float));
    return shape;
}

static int count_controlled(const Agents *agents, int squad) {
    return agents->lockstep->taken_over >> squad & 1 ? agents->shape->soldiers[squad] : 0;
}

static void give(const Agents *agents, int squad, const Order *order) {
    lockstep_give(agents->lockstep, (Input){INPUT_ORDER, (uint32_t)squad, .order = *order});
}

void agents_begin(Agents *agents) {
    memset(agents->all, 0, sizeof agents->all);
    for (int squad = 0; squad < 2; squad++) {
        if (count_controlled(agents, squad) > 0) {
            give(agents, squad, &(Order){ORDER_FIRE, .choice = FIRE_HOLD});
        }
    }
}

static void refresh(Agent *agent, const Sim *sim, int squad, int rank) {
    agent->sim = sim;
    if (!sim || !sim_report_soldier(sim, squad, rank, &agent->body) || agent->body.hp == 0) {
        agent->health = 0;
        agent->action = WAIT;
        return;
    }
    const Unit *unit = agent->body.unit;
    agent->health = float_min(1, (float)agent->body.hp / unit->hp);
    agent->range = armoury_gear(sim_armoury(sim), unit->weapon)->range / VIEW_RADIUS;
    agent->carries = sim_is_carrying(sim, agent->body.id);
    agent->is_stunned = sim_entity_of(sim, agent->body.id).marks & MARK_STUNNED;
}

void agents_refresh(Agents *agents, float health[2]) {
    const World *world = agents->lockstep->sandbox.world;
    for (int squad = 0; squad < 2; squad++) {
        const Sim *sim = world_sim(world, world_map_of(world, squad));
        float sum = 0;
        for (int rank = 0; rank < agents->shape->soldiers[squad]; rank++) {
            refresh(&agents->all[squad][rank], sim, squad, rank);
            sum += agents->all[squad][rank].health;
        }
        health[squad] = sum / (float)agents->shape->soldiers[squad];
    }
}

static bool sees(const Agent *agent, const Agent *other) {
    return other->health > 0 && other->sim == agent->sim &&
           sim_can_see(agent->sim, agent->body.at, other->body.at);
}

static Vec2 end_of_stride(const Agent *agent, int action) {
    return vec2_along(agent->body.at, WAYS[2 * (action - FIRST_STRIDE)], STRIDE);
}

// For an agent that is standing.
static bool is_open(const Agents *agents, int squad, const Agent *agent, int action) {
    int first_own = FIRST_ATTACK + agents->shape->soldiers[!squad];
    return action == WAIT ? true
           : action < FIRST_ATTACK
               ? tile_is_floor(tilemap_at(sim_nav(agent->sim)->map, end_of_stride(agent, action)))
           : action < first_own
               ? sees(agent, &agents->all[!squad][action - FIRST_ATTACK])
               : own_action(agents->lockstep->scenario, squad, action - first_own) != NULL;
}

static Self look_at_self(const Agent *agent, float time) {
    const Tilemap *map = sim_map(agent->sim);
    Vec2 at = agent->body.at;
    Self self = {agent->health,
                 at.x / tilemap_extent(map).x,
                 at.y / tilemap_extent(map).y,
                 agent->range,
                 agent->is_stunned,
                 agent->carries,
                 (float)(agent->body.state != STATE_IDLE),
                 .time = time};
    for (int way = 0; way < COUNT_OF(WAYS); way++) {
        self.walls[way] = 1;
        raycast_hits(map, at, vec2_along(at, WAYS[way], WALL_SIGHT), &self.walls[way]);
    }
    return self;
}

static Other look_at_other(const Agent *agent, const Agent *other) {
    Vec2 offset = vec2_scale(vec2_sub(other->body.at, agent->body.at), 1.0f / VIEW_RADIUS);
    return (Other){1,
                   offset.x,
                   offset.y,
                   float_min(1, vec2_length(offset)),
                   other->health,
                   other->range,
                   other->is_stunned,
                   other->carries};
}

// Into rows that are zeroed.
static void observe(const Agents *agents, int squad, const Agent *agent, Self *row, int8_t *mask) {
    const int *soldiers = agents->shape->soldiers;
    *row = look_at_self(agent, (float)sim_tick(agent->sim) /
                                   (float)int_max(1, agents->lockstep->scenario->ticks));
    Other *place = (Other *)(row + 1);
    for (int is_enemy = 0; is_enemy < 2; is_enemy++) {
        for (int rank = 0; rank < soldiers[squad ^ is_enemy]; rank++) {
            const Agent *other = &agents->all[squad ^ is_enemy][rank];
            if (other != agent && sees(agent, other)) {
                *place = look_at_other(agent, other);
                mask[is_enemy ? FIRST_ATTACK + rank : WAIT] = 1;
            }
            place += other != agent;
        }
    }
    for (int action = FIRST_STRIDE; action < agents->shape->actions; action++) {
        if (action < FIRST_ATTACK || action >= FIRST_ATTACK + soldiers[!squad]) {
            mask[action] = (int8_t)is_open(agents, squad, agent, action);
        }
    }
}

void agents_observe(const Agents *agents, float *observations, int8_t *masks) {
    const sortie_shape *shape = agents->shape;
    memset(observations, 0, (size_t)(shape->agents * shape->features) * sizeof *observations);
    memset(masks, 0, (size_t)shape->agents * (size_t)shape->actions);
    for (int squad = 0; squad < 2; squad++) {
        for (int rank = 0; rank < count_controlled(agents, squad); rank++) {
            masks[WAIT] = 1;
            if (agents->all[squad][rank].health > 0) {
                observe(agents, squad, &agents->all[squad][rank], (Self *)observations, masks);
            }
            observations += shape->features;
            masks += shape->actions;
        }
    }
}

// WAIT if it is to carry on: a breach that was ordered again would begin again.
static int choose(const Agents *agents, int squad, Agent *agent, int action) {
    action = agent->health > 0 && is_open(agents, squad, agent, action) ? action : WAIT;
    bool is_an_attack = action < FIRST_ATTACK + agents->shape->soldiers[!squad];
    bool carries_on = action >= FIRST_ATTACK && action == agent->action &&
                      !(is_an_attack && agent->body.state == STATE_IDLE);
    agent->action = action;
    return carries_on ? WAIT : action;
}

static Order order_for(const Agents *agents, int squad, const Agent *agent, int action) {
    int first_own = FIRST_ATTACK + agents->shape->soldiers[!squad];
    return action < FIRST_ATTACK ? (Order){ORDER_MOVE, .vector = end_of_stride(agent, action)}
           : action < first_own
               ? (Order){ORDER_ATTACK,
                         .subject = agents->all[!squad][action - FIRST_ATTACK].body.id}
               : *own_action(agents->lockstep->scenario, squad, action - first_own);
}

// Those who choose the same, unless it is a stride, get one order and go together.
static void command(Agents *agents, int squad, int *chosen, int count) {
    Order modes[] = {{ORDER_FIRE, .choice = FIRE_HOLD}, {ORDER_FIRE, .choice = FIRE_FREE}};
    for (int first = 0; first < count; first++) {
        int action = chosen[first];
        if (action == WAIT) {
            continue;
        }
        bool fires = action >= FIRST_ATTACK;
        Order order = order_for(agents, squad, &agents->all[squad][first], action);
        for (int rank = first; rank < (fires ? count : first + 1); rank++) {
            Agent *agent = &agents->all[squad][rank];
            if (chosen[rank] == action) {
                chosen[rank] = WAIT;
                order.soldiers[order.soldier_count++] = agent->body.id;
                modes[fires].soldiers[modes[fires].soldier_count] = agent->body.id;
                modes[fires].soldier_count += agent->fires != fires;
                agent->fires = fires;
            }
        }
        give(agents, squad, &order);
    }
    for (int i = 0; i < COUNT_OF(modes); i++) {
        if (modes[i].soldier_count > 0) {
            give(agents, squad, &modes[i]);
        }
    }
}

void agents_act(Agents *agents, const int32_t *actions) {
    for (int squad = 0; squad < 2; squad++) {
        int chosen[MAX_SQUAD_SOLDIERS];
        int count = count_controlled(agents, squad);
        for (int rank = 0; rank < count; rank++) {
            chosen[rank] = choose(agents, squad, &agents->all[squad][rank], *actions++);
        }
        command(agents, squad, chosen, count);
    }
}
