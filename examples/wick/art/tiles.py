"""The tilesets: one picture for each region of the cave, all laid out alike, and what Tiled should know of them."""

import math
import random
from typing import NamedTuple

from canvas import Canvas, grid, mix, picture

COLUMNS = 12
# Clockwise from the top, as Tiled's terrain sets list them.
AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
DEEP = "#100d1c"


class Region(NamedTuple):
    stone: str
    wall: str
    growth: tuple  # dark to light


REGIONS = {
    "moss": Region("#9a8676", "#464458", ("#26584c", "#4c9a50", "#a4d860")),
    "geode": Region("#7480b4", "#384068", ("#34508c", "#4c94c0", "#9ce4e4")),
    "ruin": Region("#c0a094", "#403c5c", ("#743c50", "#c07858", "#f4c888")),
}


class Tile(NamedTuple):
    name: str
    canvas: Canvas
    inside: str = ""  # the body of its <tile> element
    kind: str = ""


def nearest_stones(x, y, variant):
    """The two stones nearest to a pixel. Only the middle one varies, so any two tiles join."""
    middle = ((8, 7), (7, 9), (9, 6))[variant]
    seeds = [(1, 2), (9, 0), (0, 10), (6, 14), (13, 13), middle]
    stones = [(sx + dx, sy + dy) for sx, sy in seeds for dx in (-16, 0, 16) for dy in (-16, 0, 16)]
    return sorted((math.hypot((x - sx) * 0.85, y - sy), sx, sy) for sx, sy in stones)[:2]


def rock(region, is_air, variant=0):
    """Cobbles that darken away from the air, with growth on top."""
    air = [(x, y) for x in range(-16, 32) for y in range(-16, 32) if is_air(x, y)]
    depth = lambda x, y: min((math.hypot(x - ax, y - ay) for ax, ay in air), default=99)
    chance, canvas = random.Random(variant), Canvas(16, 16)
    for x in range(16):
        fringe = chance.choice((2, 3, 3, 4, 5))
        for y in range(16):
            if is_air(x, y) or sum(is_air(x + dx, y + dy) for dx in range(-2, 3) for dy in range(-2, 3)) > 14:
                continue
            (near, sx, sy), (second, _, _) = nearest_stones(x, y, variant)
            is_crack, down = second - near < 0.9, depth(x, y)
            shade = max(0, 1 - round((depth(sx, sy) + down) / 6) / 4.4)
            slant = (x - sx) * 0.5 + y - sy
            shade *= 0.3 if is_crack else 1.15 if slant < -1.6 else 0.65 if slant > 1.8 else 0.9
            colour = mix(DEEP, region.stone, min(1, shade) if down < 14 else 0)
            cover = next((up for up in range(1, 7) if is_air(x, y - up)), 99)
            if cover <= fringe + 1:
                colour = DEEP if cover > fringe else region.growth[2 if cover == 1 else 0 if cover == fringe else 1]
            elif down == 1 and is_crack:
                continue
            canvas.dot(x, y, colour)
    return canvas


def rock_shapes():
    """The 47 ways in which rock can surround a cell: a corner counts only between two sides."""
    for bits in range(256):
        shape = [bits >> index & 1 for index in range(8)]
        if all(shape[i - 1] and shape[(i + 1) % 8] for i in (1, 3, 5, 7) if shape[i]):
            yield shape


def shape_name(prefix, shape):
    return prefix + " " + ",".join(map(str, shape))


def rocks(region):
    for shape in rock_shapes():
        empty = {side for side, filled in zip(AROUND, shape) if not filled}
        for variant in range(3 if sum(shape) == 5 and sum(shape[::2]) == 3 else 1):
            yield Tile(shape_name("rock", shape), rock(region, lambda x, y: (x // 16, y // 16) in empty, variant))
    for name, is_air, corners in (
        ("slope up", lambda x, y: x + y < 15, "0,16 16,0 16,16"),
        ("slope down", lambda x, y: x > y, "0,0 16,16 0,16"),
    ):
        shape = f'<objectgroup><object id="1" x="0" y="0"><polygon points="{corners}"/></object></objectgroup>'
        yield Tile(name, rock(region, is_air), shape)


def walls(region):
    """Masonry behind the play, which crumbles towards the corners that lack it."""
    for variant, bits in enumerate([*range(1, 16), 15, 15, 15]):
        top_right, bottom_right, bottom_left, top_left = (bits >> index & 1 for index in range(4))
        chance, canvas = random.Random(variant), Canvas(16, 16)
        for row in range(4):
            for left in range(-4 * (row % 2), 16, 8):
                u, v = (left + 4) / 16, (row + 0.5) / 4
                if (top_left * (1 - u) + top_right * u) * (1 - v) + (bottom_left * (1 - u) + bottom_right * u) * v < 0.5:
                    continue
                face = mix(DEEP, region.wall, chance.choice((0.7, 0.85, 0.85, 1)) if 0 <= left <= 8 else 0.85)
                canvas.rect(left, row * 4, 8, 4, mix(DEEP, region.wall, 0.6)).rect(left, row * 4, 7, 3, face)
                canvas.rect(left + 1, row * 4, 4, 1, mix(face, region.stone, 0.14))
        yield Tile(shape_name("wall", (0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left)), canvas)


def spike(canvas, x, width, height, ramp, lean=0):
    """A cone that stands on the tile's bottom edge, lit from the left."""
    for up in range(height):
        half, middle = width / 2 * min(1, (1 - up / height) * 1.5), x + lean * up
        for column in range(round(middle - half), max(round(middle + half), round(middle - half) + 1)):
            across = (column + 0.5 - middle) / max(half, 1)
            canvas.dot(column, canvas.height - 1 - up, ramp[2 if across < -0.25 else 1 if across < 0.4 else 0])
    return canvas


def scenery(region):
    stone = [mix(DEEP, region.stone, share) for share in (0.3, 0.48, 0.66)]
    for variant in range(3):
        chance, grass, vine, drip = random.Random(variant), Canvas(16, 16), Canvas(16, 16), Canvas(16, 16)
        for _ in range(7):
            x, height = chance.randrange(1, 15), chance.randrange(1, 6)
            grass.line(x, 15, x + chance.choice((-1, 0, 1)), 15 - height, region.growth[chance.randrange(3)])
        for x in chance.sample(range(2, 15, 3), 3):
            for y in range(chance.randrange(6, 17)):
                vine.dot(x + (y // 4 % 2), y, region.growth[0])
                if y % 3 == 1:
                    vine.dot(x + (y // 4 % 2) + (1 if y % 2 else -1), y, region.growth[1])
        for x in (4, 11):
            spike(drip, x + chance.randrange(-1, 2), chance.randrange(4, 7), chance.randrange(5, 16), stone)
        yield from (Tile("grass", grass), Tile("vine", vine), Tile("drip", drip.flipped()))

    column = Canvas(16, 16)
    for x, shade in enumerate((0, 1, 2, 2, 1, 2, 1, 0, 1, 0)):
        column.rect(3 + x, 0, 1, 16, stone[shade])
    foot = Canvas(16, 16).paste(column).bevel(2, 9, 12, 3, stone).bevel(0, 12, 16, 4, stone)
    yield from (Tile("column", column), Tile("foot", foot), Tile("capital", foot.flipped()))
    chain = Canvas(16, 16)
    for y in range(0, 16, 4):
        chain.rect(7, y, 3, 3, "n").dot(8, y + 1, None).rect(8, y + 2, 1, 2, "s")
    yield Tile("chain", chain)


def hazards_and_planks():
    thorns = Canvas(16, 16)
    for x, height, lean in ((2.5, 8, -0.1), (13.5, 9, 0.1), (8, 12, 0)):
        spike(thorns, x, 5, height, ("r", "p", "w"), lean)
    hurts = '<properties><property name="hurts" type="bool" value="true"/></properties>'
    yield Tile("thorns", thorns.outlined(DEEP), hurts)
    plank = Canvas(16, 16).bevel(0, 0, 16, 4, "BbT").rect(0, 4, 16, 1, DEEP).dot(2, 2, "B").dot(12, 2, "B")
    yield Tile("plank", plank.rect(6, 2, 3, 1, "t"), kind="one_way")


def lamp(name, canvas, colour, radius):
    """Placed as an object, it spawns a `lamp`."""
    glow = f'<property name="glow" type="color" value="#ff{colour}"/>'
    reach = f'<property name="radius" type="int" value="{radius}"/>'
    return Tile(name, canvas, f"<properties>{glow}{reach}</properties>", "lamp")


def lamps():
    mushrooms = picture("""
        ................ ................ ................ ................
        ....aAAAa....... ..aAAwAAAaa..... .aAwAAAAaAau.... .aaaAaaaaauu....
        ..uUUlwUUUu..... .....lw.....AAa. .....lw...aAwAau .....wl...uUlUu.
        .Aa..wl.....w... aaau.wl.....w... .l..lwl....lw... .w..wwll...wl...""")
    lantern = picture("""
        ........s....... .......nsn...... ......BbtbB..... .....BbttbbB....
        ....BBBBBBBBB... .....ByycyyB.... .....BycwcyB.... .....BcwwwcB....
        .....BycwcyB.... .....BoycyoB.... ....BBBBBBBBB... ......BbbbB.....
        ........B.......""")
    candles = picture("""
        ................ ................ ......y......... ......yy........
        .....ywy........ ......o......... .....wwc....y... .....wcT...ywy..
        ..y..wcT....o... .ywy.wcT...wwc.. ..o..ccT...wcT.. .wwc.wcT...wcT..
        .wcT.wcT...ccT.. .wcT.wcT...wcT.. .wcTcwcTT.cwcT.. ccTTTccTTTccTTT.""")
    crystals = Canvas(16, 16)
    for x, width, height, lean in ((4.5, 4, 9, -0.35), (11.5, 4, 11, 0.3), (8, 6, 16, 0)):
        crystals.paste(spike(Canvas(16, 16), x, width, height, ("v", "m", "#ffe0ff"), lean).outlined("V"))
    yield lamp("mushrooms", mushrooms, "38d0d8", 76)
    yield lamp("lantern", Canvas(16, 16).paste(lantern), "ffb060", 112)
    yield lamp("candles", candles, "ff9850", 70)
    yield lamp("crystals", crystals, "c868f0", 84)


def tiles(region):
    return [*rocks(region), *walls(region), *scenery(region), *hazards_and_planks(), *lamps()]


def terrain_set(name, kind, colour, sheet):
    """What lets Tiled's terrain brush pick the right edges."""
    rows = [
        f'   <wangtile tileid="{index}" wangid="{tile.name.split()[1]}"/>'
        for index, tile in enumerate(sheet)
        if tile.name.startswith(name)
    ]
    paint = f'   <wangcolor name="{name}" color="{colour}" tile="-1" probability="1"/>'
    return [f'  <wangset name="{name}" type="{kind}" tile="-1">', paint, *rows, "  </wangset>"]


def tileset(name):
    """A region's picture, and the text of its .tsx file."""
    region = REGIONS[name]
    sheet = tiles(region)
    image = grid([tile.canvas for tile in sheet], COLUMNS)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<tileset version="1.8" name="{name}" tilewidth="16" tileheight="16"'
        f' tilecount="{COLUMNS * image.height // 16}" columns="{COLUMNS}">',
        f' <image source="{name}.png" width="{image.width}" height="{image.height}"/>',
    ]
    for index, tile in enumerate(sheet):
        if tile.inside or tile.kind:
            kind = f' type="{tile.kind}"' if tile.kind else ""
            lines.append(f' <tile id="{index}"{kind}>{tile.inside}</tile>')
    lines += [" <wangsets>", *terrain_set("rock", "mixed", region.stone, sheet)]
    lines += [*terrain_set("wall", "corner", region.wall, sheet), " </wangsets>", "</tileset>", ""]
    return image, "\n".join(lines)
