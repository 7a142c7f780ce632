"""A `map` line, and ways over it. A set of places is one large number, with a bit for each."""
import bisect
import math

STRIDE = 0.5  # between places
SLOWNESS = 8  # of a place that is better avoided
BITS = str.maketrans(".#=", "100")


class Chart:
    def __init__(self, line):
        self.units, self.items, self.weapons = line["units"], line["items"], line["weapons"]
        self.tiles, self.size = list(line["tiles"]), line["tile_size"]
        self.stride = max(1, round(STRIDE / self.size))
        self.width = line["width"] // self.stride + 1  # the last is no floor, so rows do not join
        self.floor = self.find_floor()

    def find_floor(self):
        floor, length = 0, (self.width - 1) * self.stride
        for y in range(len(self.tiles) // self.stride):
            row = -1
            for tiles in self.tiles[y * self.stride:(y + 1) * self.stride]:
                for x in range(self.stride):
                    row &= int(tiles[x:length:self.stride].translate(BITS)[::-1], 2)
            floor |= row << y * self.width
        return floor

    def change(self, ground):
        for x, y, tile in ground:
            self.tiles[y] = self.tiles[y][:x] + tile + self.tiles[y][x + 1:]
        self.floor = self.find_floor()

    def node(self, point):
        x, y = (int(value / self.size) // self.stride for value in point)
        return y * self.width + x

    def point(self, node):
        y, x = divmod(node, self.width)
        return (x + 0.5) * self.stride * self.size, (y + 0.5) * self.stride * self.size

    def around(self, points, radius):
        """The places within that of any of them."""
        places, reach = 0, radius / (self.stride * self.size)
        for y, x in (divmod(self.node(point), self.width) for point in points):
            for down in range(-min(y, int(reach)), int(reach) + 1):
                half = int(math.sqrt(reach * reach - down * down))
                left, right = max(0, x - half), min(self.width - 1, x + half)
                places |= (2 << right - left) - 1 << (y + down) * self.width + left
        return places

    def beside(self, points):
        """The places that are near any of them, and on its side of any wall."""
        steps = [(x * STRIDE, y * STRIDE) for x in (-2, 0, 2) for y in (-2, 0, 2)]
        return sum({1 << self.node((x + across, y + down)) for x, y in points
                    for across, down in steps if self.is_clear((x, y), (x + across, y + down))})

    def grown(self, places):
        return places | places << 1 | places >> 1 | places << self.width | places >> self.width

    def way(self, start, goals, barred=0, avoided=0):
        """Points, half a unit apart, to the nearest of those places. Empty if there is no way."""
        floor = self.floor & ~barred
        quick, layers = floor & ~avoided, [goals & floor]
        nodes = [self.node(start) + x + y * self.width for x in (0, 1, -1) for y in (0, 1, -1)]
        nodes = [node for node in nodes if node >= 0 and self.is_clear(start, self.point(node))]
        starts = sum(1 << node for node in nodes)
        while not layers[-1] & starts:
            if len(layers) > SLOWNESS and layers[-1] == layers[-1 - SLOWNESS]:
                return []
            taken = quick if len(layers) % SLOWNESS else floor
            layers.append(layers[-1] | self.grown(layers[-1]) & taken)
        points, rank = [], len(layers)
        while rank > 0:
            node = next(node for node in nodes if layers[rank - 1] >> node & 1)
            points.append(self.point(node))
            rank = bisect.bisect(layers, 0, max(0, rank - 1 - SLOWNESS), rank,
                                 key=lambda layer: layer >> node & 1)
            steps = 1, -1, self.width, -self.width
            nodes = [node + step for step in steps[::1 if len(points) % 2 else -1]]
        return points

    def is_clear(self, start, end):
        steps = int(2 * math.dist(start, end) / self.size) + 1
        x, y = start[0] / self.size, start[1] / self.size
        across, down = (end[0] / self.size - x) / steps, (end[1] / self.size - y) / steps
        return all(self.tiles[int(y + down * step)][int(x + across * step)] != "#"
                   for step in range(steps + 1))
