"""One tile sheet a theme, four frames wide. The same sheet serves text levels and Tiled.

Frames 1-20 ground and its inner corners, 21-24 planks, 25-26 slopes, 27 cracked ground,
28 back wall, 29-31 plants, 32 hanging plant.
"""

import math
from typing import Callable, NamedTuple

from canvas import Canvas, grid, lit, mix, picture

FAR = 99  # a depth at which no edge shows
STONES = ((3, 3), (11, 1), (8, 8), (15, 9), (3, 12), (11, 14))


def cobbles(x, y):
    """A texture gives a shade from 0 (a seam) to 2 (a highlight)."""
    offsets = (((x - sx + 8) % 16 - 8, (y - sy + 8) % 16 - 8) for sx, sy in STONES)
    nearest, second = sorted(offsets, key=lambda offset: math.hypot(*offset))[:2]
    gap = math.hypot(*second) - math.hypot(*nearest)
    return 0 if gap < 0.9 else 2 if gap < 3 and sum(nearest) < -1 else 1


def bricks(x, y):
    x = (x + y // 8 * 8) % 16
    return 0 if y % 8 == 7 or x == 15 else 2 if y % 8 == 0 or x == 0 else 1


def plates(x, y):
    return 0 if x == 15 or y == 15 else 2 if x == 0 or y == 0 or (x in (3, 12) and y in (3, 12)) else 1


class Theme(NamedTuple):
    texture: Callable
    rock: tuple  # seam, face, highlight
    core: str  # what the rock fades to
    cap: tuple  # the walking surface: shadow, face, highlight
    ragged: bool
    plants: str


THEMES = {
    "cove": Theme(cobbles, ("b", "t", "T"), "#6b3d36", ("#d9a05e", "#f6d78e", "#fff3c8"), True, "Gge"),
    "grotto": Theme(cobbles, ("#1c3050", "#35587a", "#5486a0"), "#121a30", ("G", "#3fae8a", "#9cf0b8"), True, "uaA"),
    "keep": Theme(bricks, ("d", "#6a5a88", "#9484ac"), "#211a36", ("n", "#b0a4c4", "#e4dcec"), False, "Vvm"),
    "works": Theme(plates, ("#2c2a3c", "#5a6478", "#8894a4"), "#1d1a28", ("B", "#e0a038", "y"), False, "btT"),
    "cliffs": Theme(cobbles, ("#58305a", "#96566a", "#cc8478"), "#38203f", ("G", "#5fae4c", "#c4e468"), True, "Gge"),
}


def shade(theme, x, y, top, side):
    """The colour of ground that is `top` px under the surface and `side` px from any other edge."""
    if min(top, side) == 0:
        return "k"
    cap = 4 + ((1, 2, 2, 1, 0, 0, 1, 0)[x % 8] if theme.ragged else 0)
    if top <= cap:
        return theme.cap[2 if top == 1 else 0 if top == cap else 1]
    if top == cap + 1:
        return mix(theme.rock[0], "k", 0.35)
    depth = min(top - 5, side) + (x * 7 + y * 3) % 3 * theme.ragged
    return mix(theme.rock[theme.texture(x, y)], theme.core, 0 if depth < 6 else 0.45 if depth < 10 else 0.8)


def tile(theme, depths):
    """`depths` gives a pixel's (top, side); it is clear where either is negative."""
    frame = Canvas(16, 16)
    for y in range(16):
        for x in range(16):
            top, side = depths(x, y)
            if min(top, side) >= 0:
                frame.dot(x, y, shade(theme, x, y, top, side))
    return frame


def ground(theme, left, right, above, below):
    """The flags say which sides are open."""

    def depths(x, y):
        across = min(x if left else FAR, 15 - x if right else FAR)
        top, bottom = y if above else FAR, 15 - y if below else FAR
        return top, min(across, bottom, across + min(top, bottom) - (2 if theme.ragged else 1))

    return tile(theme, depths)


def inner_corner(theme, right, below):
    def depths(x, y):
        depth = (15 - x if right else x) + (15 - y if below else y)
        return (-1, -1) if depth > 12 else (FAR, depth) if below else (depth + 1, FAR)

    return tile(theme, depths)


def plank(theme, left, right):
    ramp = "Bbt" if theme.ragged else (theme.rock[0], *theme.cap[1:])
    frame = Canvas(16, 16).rect(0, 0, 16, 6, "k").bevel(left, 1, 16 - left - right, 4, ramp).dot(8, 2, ramp[0])
    bracket = picture("kbbk kbk. kk..").recoloured("b", ramp[:1])
    if left:
        frame.paste(bracket, 1, 6)
    return frame.paste(bracket.mirrored(), 11, 6) if right else frame


def plants(theme):
    tuft = picture("...e...... e..g...e.. g..g..eg.e .g.gG.g..g .gGgGgG.g. ..GGGGGGG.")
    bloom = picture(".w.w..... wwyww..p. .w.w..pyp ..g....p. e.g.e..g. .egg..eg. ..G....G.")
    stone = Canvas(16, 16).oval(7, 16, 5, 5, lit(theme.rock)).oval(12, 16, 2.5, 3, lit(theme.rock)).outlined()
    vine = Canvas(16, 16)
    for x, length in ((3, 9), (8, 15), (12, 6)):
        for y in range(length):
            vine.dot(x + y // 3 % 2, y, "g").dot(x + (2 if y % 4 else -1), y, "e" if y % 2 == 0 and y else None)
    frames = [Canvas(16, 16).paste(tuft, 3, 10), Canvas(16, 16).paste(bloom, 3, 9), stone, vine]
    return [frame.recoloured("Gge", theme.plants) for frame in frames]


def tile_sheet(theme):
    ends = ((True, False), (False, False), (False, True), (True, True))
    frames = [ground(theme, *sides, *faces) for faces in ends for sides in ends]
    frames += [inner_corner(theme, right, below) for below in (False, True) for right in (False, True)]
    frames += [plank(theme, *sides) for sides in ends]
    frames += [tile(theme, lambda x, y: (x + y - 15, FAR)), tile(theme, lambda x, y: (y - x, FAR))]
    cracked = tile(theme, lambda x, y: (FAR, 1))
    for crack in ((9, 0, 6, 5), (6, 5, 9, 9), (9, 9, 5, 15), (9, 9, 14, 11), (6, 5, 2, 6)):
        cracked.line(*crack, "k")
    back = Canvas(16, 16)
    for x, y in cracked.pixels:
        back.dot(x, y, mix(theme.rock[min(1, theme.texture(x, y))], "k", 0.6))
    return grid([*frames, cracked, back, *plants(theme)], 4)


def water():
    """Rows are moments of the ripple; columns are top, middle, bottom and alone."""
    frames = []
    for moment in range(4):
        deep, surface = Canvas(16, 16).rect(0, 0, 16, 16, "#1c60b0d0"), Canvas(16, 16)
        for x in range(16):
            y = round(1.5 + math.sin((x / 16 + moment / 4) * math.tau))
            surface.rect(x, y, 1, 16, "#1c60b0d0").rect(x, y + 1, 1, 2, "#48a8e0e0").dot(x, y, "#e8fcf8e8")
        frames += [surface, deep, deep, surface]
    return grid(frames, 4)
