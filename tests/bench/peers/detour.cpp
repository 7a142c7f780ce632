#include "tests/bench/peers/peers.h"

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

struct Detour {
    dtNavMesh mesh;
    dtCrowd crowd;
    dtCrowdAgentParams agent;
};

namespace {

constexpr int CELLS_A_TILE = 8;
constexpr float CELL = 1.0f / CELLS_A_TILE;
constexpr int HEADROOM = 8; // in cells

void require(bool succeeded, const char *what) {
    if (!succeeded) {
        std::fprintf(stderr, "Detour could not %s\n", what);
        std::exit(1);
    }
}

void lay_floor(rcContext &context, PeerGrid grid, rcCompactHeightfield &floor) {
    const float low[] = {0, 0, 0};
    const float high[] = {static_cast<float>(grid.width), 2, static_cast<float>(grid.height)};
    rcHeightfield field;
    bool ok = rcCreateHeightfield(&context, field, grid.width * CELLS_A_TILE,
                                  grid.height * CELLS_A_TILE, low, high, CELL, CELL);
    for (int i = 0; ok && i < field.width * field.height; i++) {
        int x = i % field.width;
        int y = i / field.width;
        ok = grid.tiles[y / CELLS_A_TILE * grid.width + x / CELLS_A_TILE] ||
             rcAddSpan(&context, field, x, y, 0, 1, RC_WALKABLE_AREA, 1);
    }
    require(ok && rcBuildCompactHeightfield(&context, HEADROOM, 1, field, floor), "lay the floor");
}

void make_tile(const rcPolyMesh &polygons, float radius, dtNavMesh &mesh) {
    std::fill(polygons.flags, polygons.flags + polygons.npolys, 1);
    dtNavMeshCreateParams tile = {};
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyAreas = polygons.areas;
    tile.polyFlags = polygons.flags;
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.walkableHeight = HEADROOM * CELL;
    tile.walkableRadius = radius;
    tile.cs = tile.ch = tile.walkableClimb = CELL;
    tile.buildBvTree = true;
    rcVcopy(tile.bmin, polygons.bmin);
    rcVcopy(tile.bmax, polygons.bmax);
    unsigned char *data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&tile, &data, &size) &&
                dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)),
            "make its mesh");
}

void bake(PeerGrid grid, float radius, dtNavMesh &mesh) {
    rcContext context(false);
    rcCompactHeightfield *floor = rcAllocCompactHeightfield();
    rcContourSet *contours = rcAllocContourSet();
    rcPolyMesh *polygons = rcAllocPolyMesh();
    lay_floor(context, grid, *floor);
    require(rcErodeWalkableArea(&context, static_cast<int>(std::ceil(radius / CELL)), *floor) &&
                rcBuildDistanceField(&context, *floor) &&
                rcBuildRegions(&context, *floor, 0, 64, 400) &&
                rcBuildContours(&context, *floor, 1.3f, 0, *contours) &&
                rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons),
            "find polygons");
    make_tile(*polygons, radius, mesh);
    rcFreePolyMesh(polygons);
    rcFreeContourSet(contours);
    rcFreeCompactHeightfield(floor);
}

} // namespace

// The settings of Recast's demo, with the cheapest of its four grades of avoidance.
Detour *detour_create(PeerGrid grid, float radius, float speed, int max_agents) {
    auto *detour = new Detour{};
    bake(grid, radius, detour->mesh);
    require(detour->crowd.init(max_agents, radius, &detour->mesh), "make a crowd");
    dtObstacleAvoidanceParams avoidance = *detour->crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 1;
    detour->crowd.setObstacleAvoidanceParams(0, &avoidance);
    dtCrowdAgentParams &agent = detour->agent;
    agent.radius = radius;
    agent.height = HEADROOM * CELL;
    agent.maxAcceleration = 8;
    agent.maxSpeed = speed;
    agent.collisionQueryRange = 12 * radius;
    agent.pathOptimizationRange = 30 * radius;
    agent.separationWeight = 2;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO |
                        DT_CROWD_OBSTACLE_AVOIDANCE;
    return detour;
}

void detour_destroy(Detour *detour) {
    delete detour;
}

void detour_add(Detour *detour, PeerPoint at) {
    const float place[] = {at.x, 0, at.y};
    require(detour->crowd.addAgent(place, &detour->agent) >= 0, "add an agent");
}

void detour_send(Detour *detour, int agent, PeerPoint goal) {
    const float wanted[] = {goal.x, 0, goal.y};
    const float reach[] = {1, 1, 1};
    float nearest[3];
    dtPolyRef polygon = 0;
    detour->crowd.getNavMeshQuery()->findNearestPoly(wanted, reach, detour->crowd.getFilter(0),
                                                     &polygon, nearest);
    require(detour->crowd.requestMoveTarget(agent, polygon, nearest), "find a goal");
}

// One that is only halted costs as much as ever, which would be put down to those still walking.
void detour_remove(Detour *detour, int agent) {
    detour->crowd.removeAgent(agent);
}

void detour_step(Detour *detour, float seconds) {
    detour->crowd.update(seconds, nullptr);
}

PeerPoint detour_position(Detour *detour, int agent) {
    const float *place = detour->crowd.getAgent(agent)->npos;
    return {place[0], place[2]};
}
