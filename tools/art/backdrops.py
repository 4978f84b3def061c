"""Skies, parallax layers that repeat sideways, and large scenery."""

import math
import random

from canvas import Canvas, grid, lit, mix, picture

WIDTH, HEIGHT = 320, 180


def layer(height=HEIGHT, width=WIDTH):
    return Canvas(width, height, wrap=True)


def sky(*stops, bands=10):
    """Flat bands through the colours in `stops`, dithered where they meet."""
    result = layer()
    for y in range(HEIGHT):
        for x in range(WIDTH):
            band = min(bands - 1, (y + (x + y) % 2 * 3) * bands // HEIGHT)
            place = band / (bands - 1) * (len(stops) - 1)
            index = min(len(stops) - 2, int(place))
            result.dot(x, y, mix(stops[index], stops[index + 1], place - index))
    return result


def ridge(canvas, base, waves, colour, rim=None, hanging=False, sharp=False):
    """Fills from a skyline to the edge. `waves` are (times across the canvas, height in px)."""
    for x in range(canvas.width):
        swings = [(math.sin(x / canvas.width * math.tau * times + times * 1.7), size) for times, size in waves]
        y = round(base + sum((math.asin(swing) if sharp else swing) * size for swing, size in swings))
        canvas.rect(x, 0 if hanging else y, 1, y if hanging else canvas.height - y, colour)
        if rim:
            canvas.rect(x, y, 1, 2, rim)
    return canvas


def clouds(light, shadow, seed):
    result, dice = layer(100, 480), random.Random(seed)
    for index in range(6):
        x, y, lobes = index * 80 + dice.randrange(30), 24 + index * 37 % 64, dice.randrange(3, 7)
        cloud = layer(y + 1, 480)
        for lobe in range(lobes):
            radius = 5 + 8 * math.sin((lobe + 0.5) / lobes * math.pi) * dice.uniform(0.6, 1) * lobes / 5
            cloud.oval(x + lobe * 9, y - 1, radius * 1.15, radius, light)
        for place in cloud.pixels:
            if place[1] > y - 3 + math.sin(place[0] / 4):
                cloud.pixels[place] = shadow
        result.paste(cloud)
    return result


def sea(canvas, horizon, far, near, glint):
    dice = random.Random(3)
    for y in range(horizon, HEIGHT):
        canvas.rect(0, y, WIDTH, 1, mix(far, near, (y - horizon) // 8 * 8 / (HEIGHT - horizon)))
    for _ in range(90):
        y = dice.randrange(horizon + 1, HEIGHT)
        canvas.rect(dice.randrange(WIDTH), y, 2 + (y - horizon) // 7 + dice.randrange(3), 1, glint)
    return canvas


def lighthouse(canvas, x, y, wall, stripe):
    for row in range(26):
        half = 3 + row // 10
        canvas.rect(x - half, y - 26 + row, half * 2, 1, stripe if row // 5 % 2 else wall)
    canvas.rect(x - 5, y - 27, 10, 1, stripe).rect(x - 2, y - 31, 4, 4, wall)
    return canvas.rect(x - 3, y - 33, 6, 2, stripe).rect(x - 1, y - 34, 2, 1, stripe)


def cove():
    noon, far = sky("#3c94e0", "#84d4f0", "#e4f8ec", "#e4f8ec"), layer()
    far.oval(70, 124, 46, 17, "#7cc0cc").oval(104, 124, 30, 10, "#6cb4c0")
    far.oval(232, 124, 26, 36, "#6cacc0").oval(208, 124, 34, 16, "#62a8b4").oval(262, 124, 26, 12, "#62a8b4")
    lighthouse(far, 232, 90, "#eef6f4", "#d08890")
    near = ridge(layer(60, 480), 34, ((2, 9), (5, 5), (31, 1.2)), "#3f9c88", "#62bc90")
    return {
        "sky": noon.oval(56, 34, 15, 15, "#c8ecf0").oval(56, 34, 12, 12, "#fffbe0"),
        "clouds": clouds("#fbfdf8", "#cce8f4", 1),
        "far": sea(far, 120, "#50b8dc", "#3088cc", "#a8e8f0"),
        "near": ridge(near, 50, ((3, 5), (7, 3), (43, 1.2)), "#2c7c74", "#3f9c88"),
    }


def grotto():
    def teeth(width, top, bottom, colour, rim):
        result = ridge(layer(width=width), top, ((3, 7), (11, 8), (23, 6)), colour, hanging=True, sharp=True)
        return ridge(result, bottom, ((2, 8), (7, 9), (19, 5)), colour, rim, sharp=True)

    far, dice = teeth(WIDTH, 44, 126, "#1a3854", "#24506c"), random.Random(5)
    for _ in range(26):
        far.dot(dice.randrange(WIDTH), dice.randrange(30, 150), dice.choice(("#58b8b0", "#3c8898")))
    return {"sky": sky("#14243e", "#205068", "#183450"), "far": far, "near": teeth(400, 12, 160, "#142842", "#1c3c58")}


def night():
    result, dice = sky("#120e2c", "#2a2260", "#6a3c80"), random.Random(8)
    for _ in range(80):
        result.dot(dice.randrange(WIDTH), dice.randrange(130), dice.choice("wlss"))
    result.oval(244, 52, 17, 17, "#3c3474").oval(244, 52, 14, 14, "c")
    return result.oval(240, 48, 3, 3, "#e4c89c").oval(249, 57, 4, 3, "#e4c89c").oval(239, 59, 1.5, 1.5, "#e4c89c")


def keep():
    wall = layer(192, 128).rect(0, 0, 128, 192, "#2c2244")
    for y in range(0, 192, 8):
        for x in range(y % 16, 128 + y % 16, 16):
            wall.rect(x, y, 15, 7, "#382c54" if (x * 5 + y * 3) % 56 else "#40325e")
    wall.oval(64, 62, 21, 24, "#4a3c6a").rect(43, 62, 42, 56, "#4a3c6a").rect(40, 116, 48, 4, "#564878")
    for x, y in Canvas(128, 192).oval(64, 62, 17, 20, "w").rect(47, 62, 34, 52, "w").pixels:
        wall.dot(x, y, "#241c3a" if x in (63, 64) or y in (66, 90) else None)
    wall.rect(-8, 0, 16, 192, "#261e3c").rect(-7, 0, 3, 192, "#40325e").rect(-4, 0, 8, 192, "#33294e")
    return {"sky": night(), "far": sea(layer(), 128, "#2a2868", "#161640", "#5c58a0"), "near": wall}


def works():
    def gear(canvas, x, y, radius, colour):
        def paint(u, v):
            reach, angle = math.hypot(u, v), math.atan2(v, u)
            if reach > 0.84:
                return colour if math.sin(angle * (radius // 3)) > 0 else None
            return colour if reach > 0.6 or 0.1 < reach < 0.28 or (reach > 0.1 and math.cos(angle * 5) > 0.7) else None

        canvas.oval(x, y, radius, radius, paint)

    far, near = layer(), layer(width=288)
    for x, y, radius in ((40, 60, 42), (104, 100, 33), (190, 40, 30), (256, 96, 51), (160, 150, 27)):
        gear(far, x, y, radius, "#4a2c3c")
    for x, width in ((20, 12), (38, 6), (150, 16), (232, 8)):
        near.rect(x, 0, width, HEIGHT, "#30222f").rect(x + 1, 0, 2, HEIGHT, "#4c3440")
        for y in range(x % 40, HEIGHT, 60):
            near.rect(x - 2, y, width + 4, 5, "#3c2a38").rect(x - 2, y, width + 4, 1, "#5c4048")
    for x in range(0, 288, 24):
        near.line(x, 26, x + 12, 38, "#30222f", 2).line(x + 12, 38, x + 24, 26, "#30222f", 2)
    near.rect(0, 24, 288, 3, "#30222f").rect(0, 38, 288, 3, "#30222f")
    return {"sky": sky("#2c1e34", "#5c3040", "#b4583c"), "far": far, "near": near}


def cliffs():
    dusk = sky("#40307c", "#b85890", "#f8986c", "#ffd890")
    dusk.oval(210, 116, 29, 29, "#ffc080").oval(210, 116, 24, 24, "#fff0b8")
    far = ridge(layer(), 132, ((2, 9), (5, 7), (13, 2)), "#b06488", "#e08c8c", sharp=True)
    near = layer(60, 400)
    for row, (light, body) in enumerate((("#ffd8b0", "#f0a098"), ("#fcc0b0", "#d07c98"))):
        for x in range(0, 400, 20):
            y = 34 + row * 18 + 5 * math.sin(x * 0.11 + row * 2)
            near.oval(x + row * 9, y, 17, 13, light).oval(x + row * 9 - 1, y + 3, 17, 13, body)
        near.rect(0, 40 + row * 16, 400, 20, body)
    return {"sky": dusk, "clouds": clouds("#f8b0a0", "#c8709c", 4), "far": far, "near": near}


def palm(lean):
    tree = Canvas(64, 80)
    for y in range(79, 22, -1):
        x = 30 + lean * ((80 - y) / 56) ** 2
        tree.rect(x, y, 5, 1, "b" if y % 5 == 0 else "t").dot(x + 4, y, "b").dot(x, y, "T" if y % 5 else "t")
    x = 32 + lean
    for reach, rise in ((-15, 4), (16, 3), (-22, 13), (22, 14), (-14, 24), (12, 25)):
        ramp = "GG" if rise < 10 else "ge"
        for step in range(30):
            along = step / 29
            px, py = x + reach * along, 22 - rise * 1.5 * along + (16 + rise * 0.2) * along * along
            depth = round(2 + math.sin(along * math.pi) * (2 + int(px) % 2 * 2))
            tree.rect(px, py, 1, depth, ramp[0]).dot(px, py, ramp[1])
    return tree.oval(x - 2, 26, 2.6, 2.6, lit("Bbt")).oval(x + 3, 27, 2.6, 2.6, lit("Bbt")).outlined("#1c3c40")


def scenery():
    """Frames of 64 by 80: two palms, a bush, a banner, a boiler."""
    bush = Canvas(64, 80)
    for x, y, radius in ((22, 78, 7), (42, 78, 7), (32, 75, 10), (26, 81, 7), (38, 82, 7)):
        bush.oval(x, y, radius, radius, lit("Gge"))
    bush.dot(29, 70, "p").dot(38, 74, "p").dot(23, 77, "w")
    banner = Canvas(64, 80).rect(25, 50, 14, 22, "R").rect(26, 50, 1, 22, "t").rect(37, 50, 1, 22, "t")
    for row in range(7):
        banner.rect(25 + row, 72 + row, 14 - row * 2, 1, "R")
    banner.rect(22, 48, 20, 2, "t").paste(picture("T.T..T.T TT....TT .TTTTTT. .TTTTTT. T.T..T.T"), 28, 58)
    boiler = Canvas(64, 80).rect(36, 34, 6, 20, "B").oval(32, 56, 14, 8, "b").rect(18, 56, 28, 24, "b")
    boiler.rect(40, 56, 6, 24, "B").rect(18, 62, 28, 2, "B").oval(27, 56, 3, 3, "l").rect(24, 69, 14, 8, "o")
    for x in range(24, 39, 3):
        boiler.rect(x, 69, 1, 8, "B")
    return grid([palm(7), palm(-6), bush.outlined("#1c3c40"), banner.outlined(), boiler.outlined()], 5)


def tower():
    """The lighthouse from close by, with its lamp room empty."""
    result = Canvas(64, 128)
    for y in range(38, 128):
        half, ramp = 12 + (y - 38) // 12, ("#682448", "#a03450", "#c05060") if y // 18 % 2 else ("n", "s", "l")
        result.rect(32 - half, y, half * 2, 1, ramp[1]).rect(32 - half, y, 7, 1, ramp[0])
        result.rect(27 + half, y, 3, 1, ramp[2])
    result.oval(32, 16, 12, 9, lit("RRr")).rect(0, 16, 64, 18, None).rect(31, 3, 2, 5, "t").bevel(18, 15, 28, 3, "dns")
    result.rect(22, 18, 20, 16, "U").rect(21, 18, 2, 16, "n").rect(41, 18, 2, 16, "n").bevel(14, 34, 36, 4, "dns")
    for y in (56, 92):
        result.oval(32, y + 2, 3, 3, "k").rect(29, y + 2, 6, 7, "k")
    return result.outlined()


def logo():
    """The title, in letters made of round strokes on a grid four wide and six tall."""
    strokes = {
        "T": [[(0, 0), (4, 0)], [(2, 0), (2, 6)]],
        "U": [[(0, 0), (0, 5), (1, 6), (3, 6), (4, 5), (4, 0)]],
        "M": [[(0, 6), (0, 0), (2.2, 3), (4.4, 0), (4.4, 6)]],
        "B": [[(0, 3), (3, 3), (4, 4), (4, 5), (3, 6), (0, 6), (0, 0), (2.6, 0), (3.6, 1), (3.6, 2), (2.6, 3)]],
        "L": [[(0, 0), (0, 6), (3.6, 6)]],
        "E": [[(3.6, 0), (0, 0), (0, 6), (3.6, 6)], [(0, 3), (2.6, 3)]],
        "I": [[(0, 0), (0, 6)]],
        "S": [[(3.6, 0), (1, 0), (0, 1), (0, 2), (1, 3), (3, 3), (4, 4), (4, 5), (3, 6), (0.2, 6)]],
    }
    face, x = Canvas(224, 40), 8
    for index, letter in enumerate("TUMBLE ISLE"):
        top, paths = 8 + round(2 * math.sin(index * 1.1)), strokes.get(letter, [[(0.4, 0)]])
        for path in paths:
            for (x1, y1), (x2, y2) in zip(path, path[1:]):
                for step in range(21):
                    px, py = x + (x1 + (x2 - x1) * step / 20) * 3.2, top + (y1 + (y2 - y1) * step / 20) * 3.4
                    face.oval(px, py, 2.9, 2.9, "w")
        x += round(max(px for path in paths for px, _ in path) * 3.2) + 8
    for px, py in face.pixels:
        face.pixels[px, py] = "w" if (px, py - 1) not in face.pixels else "y" if py < 20 + (px + py) % 2 * 2 else "o"
    side = face.recoloured("wyo", "RRR")
    return Canvas(x + 1, 40).paste(side, 0, 3).paste(side, 0, 2).paste(side, 0, 1).paste(face).outlined()


def pictures():
    themes = (cove, grotto, keep, works, cliffs)
    layers = {f"{theme.__name__}/{name}": canvas for theme in themes for name, canvas in theme().items()}
    return layers | {"logo": logo(), "tower": tower()}
