#include "tests/bench/peers/peers.h"

#include <algorithm>
#include <box2d/box2d.h>
#include <vector>

struct Box2d {
    b2World world{b2Vec2(0, 0)};
};

namespace {

// Any wall answers the question, so the cast ends at the first that it finds.
struct AnyHit : b2RayCastCallback {
    bool happened = false;

    float ReportFixture(b2Fixture *, const b2Vec2 &, const b2Vec2 &, float) override {
        happened = true;
        return 0;
    }
};

// Takes the largest box of walls that starts at that tile out of `tiles`.
b2PolygonShape take_box(std::vector<uint8_t> &tiles, int width, int first) {
    int columns = 0;
    while (first % width + columns < width && tiles[first + columns]) {
        columns++;
    }
    int rows = 0;
    for (auto row = tiles.begin() + first; std::count(row, row + columns, 0) == 0; row += width) {
        std::fill(row, row + columns, 0);
        if (first + ++rows * width >= static_cast<int>(tiles.size())) {
            break;
        }
    }
    int top = first / width;
    b2Vec2 half(static_cast<float>(columns) / 2, static_cast<float>(rows) / 2);
    b2PolygonShape box;
    box.SetAsBox(half.x, half.y,
                 b2Vec2(static_cast<float>(first % width), static_cast<float>(top)) + half, 0);
    return box;
}

} // namespace

Box2d *box2d_create(PeerGrid grid) {
    auto *box2d = new Box2d;
    b2BodyDef still;
    b2Body *walls = box2d->world.CreateBody(&still);
    std::vector<uint8_t> tiles(grid.tiles, grid.tiles + grid.width * grid.height);
    for (int i = 0; i < grid.width * grid.height; i++) {
        if (tiles[i]) {
            b2PolygonShape box = take_box(tiles, grid.width, i);
            walls->CreateFixture(&box, 0);
        }
    }
    return box2d;
}

void box2d_destroy(Box2d *box2d) {
    delete box2d;
}

bool box2d_is_clear(const Box2d *box2d, PeerPoint from, PeerPoint to) {
    AnyHit hit;
    box2d->world.RayCast(&hit, b2Vec2(from.x, from.y), b2Vec2(to.x, to.y));
    return !hit.happened;
}
