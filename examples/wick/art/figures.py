"""The sprites. Each is a table of clips, and a clip is its frames a second and its frames."""

import math
import random

from canvas import Canvas, lit, mix, picture

FIRE = ("o", "y", "w")


def flame(canvas, x, base, size, beat, lean=0.0, ramp=FIRE):
    """Three tongues, one inside another. It flickers through four beats."""
    for colour, share in zip(ramp, (1, 0.68, 0.36)):
        height = size * share * (2.9 + 0.3 * math.sin(beat * math.tau / 4 + 1))
        for up in range(math.ceil(height)):
            along = (up + 0.5) / height
            half = size * share * math.sin(min(1, along) ** 0.6 * math.pi)
            middle = x + (math.sin(beat * math.tau / 4 - along * 4) * 0.35 + lean) * size * along
            for column in range(round(middle - half), round(middle + half)):
                canvas.dot(column, base - up, colour)
    return canvas


def wick(beat, feet=((5, 0), (9, 0)), bob=0, lean=0.0, blink=False):
    body = picture("""
        .wwwwww. wwwwwwwc cwwwwwwc cTwwwwwc cTckcckc Tcckcckc Tcpccccp RrrrrrrR .RRrrRR. .TccccT.""")
    if blink:
        body.dot(3, 4, "c").dot(6, 4, "c")
    canvas = Canvas(16, 24).paste(body, 4, 11 + bob)
    canvas.line(3, 18 + bob, 1, 18 + bob + (beat % 2 if lean else 2), "r")
    for x, lift in feet:
        canvas.rect(x, 21 - lift, 2, 3, "b").dot(x + 2, 23 - lift, "b")
    return flame(canvas.outlined(), 8, 9 + bob, 2.7, beat, lean)


def hero():
    strides = (((3, 1), (10, 0)), ((6, 1), (8, 0)), ((10, 1), (4, 0)), ((8, 1), (6, 0)))
    return {
        "idle": (8, [wick(beat, bob=beat // 4 % 2, blink=beat == 15) for beat in range(16)]),
        "run": (13, [wick(beat, feet, -(beat % 2), -0.9) for beat, feet in enumerate(strides)]),
        "jump": (10, [wick(beat, ((4, 0), (10, 2)), -1, -0.4) for beat in (0, 2)]),
        "dash": (20, [wick(beat, ((2, 2), (5, 1)), 1, -2.2, True) for beat in (0, 1)]),
    }


def elder():
    def frame(beat):
        canvas = Canvas(24, 32).oval(12, 31, 11, 3, "T").rect(5, 15, 14, 16, "c").rect(5, 15, 2, 16, "T")
        canvas.oval(12, 15, 7, 2, "w")
        for x, length in ((5, 7), (8, 3), (17, 4)):
            canvas.rect(x, 15, 2, length, "w")
        canvas.rect(10, 21, 2, 1, "k").rect(15, 21, 2, 1, "k").rect(9, 19, 3, 1, "l").rect(15, 19, 3, 1, "l")
        canvas.rect(5, 25, 14, 3, "u").rect(5, 27, 14, 1, "U").oval(13.5, 26, 3.5, 3.5, "w").rect(12, 24, 3, 1, "l")
        return flame(canvas.line(21, 19, 21, 31, "b").dot(20, 19, "b").outlined(), 12, 12, 2, beat)

    return {"idle": (6, [frame(beat) for beat in range(4)])}


def beetle():
    def frame(step):
        canvas = Canvas(20, 14).oval(9, 9, 7, 6, lit("Vvm")).rect(0, 11, 20, 3, None).line(8, 4, 6, 10, "V")
        canvas.oval(15, 9.5, 3, 2.5, "n").line(17, 7, 18, 4, "l").rect(15, 8, 2, 1, "y")
        for x in (4, 8, 12):
            canvas.line(x, 11, x + (1 if (step + x // 4) % 2 else -1), 13, "s")
        return canvas.outlined()

    return {"walk": (8, [frame(0), frame(1)])}


def shade():
    def frame(beat):
        canvas = flame(Canvas(18, 20), 9, 18, 6.2, beat, -0.5, ("#7868b8", "#302050", "k"))
        return canvas.rect(7, 11, 2, 3, "A").rect(11, 11, 2, 3, "A")

    return {"drift": (8, [frame(beat) for beat in range(4)])}


def moth():
    def frame(spread, eyes="r"):
        def wing(u, v):
            edge, spot = math.hypot(u, v), math.hypot(u + 0.2, v + 0.1)
            if spot < 0.42:
                return "k" if spot < 0.16 else "y" if spot < 0.3 else "V"
            return "c" if edge > 0.88 else "V" if edge > 0.74 else "v" if math.atan2(v, 1.1 - u) * 5 % 1 < 0.3 else "m"

        half = Canvas(72, 52)
        for reach, y, rx, ry, tilt in ((12, 34, 11, 9, -0.45), (18, 20, 16, 11, 0.5)):
            flat = Canvas(72, 52).oval(35 - reach * spread, y, rx * spread, ry, wing)
            lift = lambda x, row: (x, row - round((35 - x - reach * spread) * tilt))
            half.paste(flat.remapped(72, 52, lift).outlined())
        half.line(34, 14, 28, 4, "T")
        for step in range(4):
            half.line(32 - step, 11 - step * 2, 29 - step, 12 - step * 2, "c")
        body = Canvas(72, 52).oval(36, 34, 5, 11, lambda u, v: "s" if int(v * 5 + 5) % 2 else "l")
        body.oval(36, 25, 8, 6, lit("Tcw")).oval(36, 18, 6, 5, lit("slw"))
        body.oval(33, 18, 2, 2.5, eyes).oval(39, 18, 2, 2.5, eyes)
        return Canvas(72, 52).paste(half).paste(half.mirrored()).paste(body.outlined())

    return {
        "sleep": (1, [frame(0.5, "n"), frame(0.55, "n")]),
        "fly": (14, [frame(spread) for spread in (1, 0.8, 0.5, 0.8)]),
        "rest": (4, [frame(0.7, "a"), frame(0.62, "a")]),
    }


def bowl(width, height, size, ramp):
    """A stone bowl on a foot, cold or burning."""
    rim, middle = height - 16 - width // 5, width // 2
    stone = Canvas(width, height).oval(middle, rim, middle - 2, width / 4, lit("nsl")).rect(0, 0, width, rim, None)
    stone.bevel(middle - width // 8, rim + width // 4, width // 4, height, "nsl").bevel(1, rim, width - 2, 3, "btT")
    stone = stone.bevel(width // 4, height - 3, middle, 3, "nsl").outlined()
    burning = [flame(Canvas(width, height), middle, rim + 2, size, beat, 0, ramp).paste(stone) for beat in range(4)]
    return {"cold": (1, [stone]), "lit": (9, burning)}


def pearl():
    return Canvas(12, 11).oval(6, 6, 4.8, 4.8, lit("aAw")).outlined("U")


def socket():
    stand = Canvas(16, 24).bevel(5, 15, 6, 9, "nsl").bevel(2, 21, 12, 3, "nsl").bevel(2, 13, 12, 3, "Uua")
    stand = stand.rect(1, 9, 2, 5, "a").rect(13, 9, 2, 5, "u").outlined()
    return {"empty": (1, [stand]), "full": (1, [Canvas(16, 24).paste(pearl(), 2, 2).paste(stand)])}


def gate():
    canvas = Canvas(16, 48)
    for x in (2, 7, 12):
        canvas.bevel(x, 0, 3, 48, "nsl")
    for y in (5, 39):
        canvas.bevel(1, y, 15, 4, "nsl")
    return canvas.oval(8.5, 24, 5, 5, lit("Uua")).oval(8.5, 24, 2.5, 2.5, "k").outlined()


def web():
    canvas = Canvas(24, 48)
    ends = [(2, 0), (12, 0), (22, 0), (20, 24), (22, 47), (12, 47), (2, 47), (4, 24)]
    for (x1, y1), (x2, y2) in zip(ends, ends[1:] + ends[:1]):
        for share in (0.3, 0.58, 0.86):
            towards = lambda x, y: (12 + (x - 12) * share, 24 + (y - 24) * share)
            canvas.line(*towards(x1, y1), *towards(x2, y2), "l")
        canvas.line(12, 24, x1, y1, "w")
    return canvas


def relics():
    def medal(ramp, emblem):
        return Canvas(16, 16).oval(8, 8, 7, 7, lit(ramp)).oval(8, 8, 5.5, 5.5, "k").paste(picture(emblem), 4, 4)

    heart = picture(".rr.rr. rwrrrrr rrrrrrR .rrrrR. ..rrR.. ...R...")
    return {
        "dash": (1, [medal("oyw", "........ yy..ww.. .yy..ww. ..yy..ww ..yy..ww .yy..ww. yy..ww..").outlined()]),
        "flip": (1, [medal("uaA", "..w..... .www.a.. wwwwwa.. ..w..a.. ..w..a.. ..waaaaa ..w.aaa. .....a..").outlined()]),
        "heart": (1, [Canvas(16, 16).paste(heart, 4, 5).outlined()]),
        "no_heart": (1, [Canvas(16, 16).paste(heart.recoloured("rwR", "ddd"), 4, 5).outlined()]),
    }


def sign():
    board = Canvas(16, 16).rect(7, 9, 2, 7, "B").bevel(2, 3, 12, 8, "Bbt")
    return board.rect(4, 5, 8, 1, "c").rect(4, 7, 5, 1, "c").outlined()


def cavern(seed, colour, count):
    """Stalactites and stalagmites, some of which have met."""
    chance, canvas = random.Random(seed), Canvas(320, 180, wrap=True)
    for index in range(count):
        x, width = (index + chance.random() * 0.7) * 320 / count, chance.uniform(12, 28)
        top, bottom = chance.uniform(45, 125), chance.uniform(40, 115)
        for y in range(180):
            half = width * max(0, 1 - y / top, 1 - (180 - y) / bottom) ** 1.3
            half += math.sin(y // 3 * 1.7 + index) * min(0.9, half / 3)
            canvas.rect(x - half, y, round(half * 2), 1, colour)
            canvas.rect(x - half, y, min(2, round(half)), 1, mix(colour, "l", 0.1))
    return canvas


def haze():
    canvas = Canvas(64, 180)
    for y in range(180):
        for x in range(64):
            level = math.floor(math.sin(y / 180 * math.pi) ** 2 * 7 + (x + y) % 2 * 0.4) / 7
            canvas.dot(x, y, mix("#1c2444", "#40689c", level))
    return canvas


def logo():
    letters = picture("""
        ww...ww..........ww... ww...ww..........ww... ww...ww.ww..wwww.ww.ww ww.w.ww.ww.wwwww.wwww.
        cc.c.cc.cc.cc....ccc.. ccccccc.cc.cc....cccc. ccc.ccc.cc.ccccc.cc.cc TT...TT.TT..TTTT.TT.TT""")
    word = Canvas(92, 48).paste(letters.scaled(4), 2, 14).outlined("B").outlined()
    return {"burn": (8, [flame(Canvas(92, 48).paste(word), 38, 19, 5.5, beat) for beat in range(4)])}


def icon():
    return Canvas(24, 24).oval(12, 12, 12, 12, "d").paste(wick(0), 4, -1)


def sheets():
    return {
        "wick": hero(), "elder": elder(), "beetle": beetle(), "shade": shade(), "moth": moth(), "relics": relics(),
        "shrine": bowl(20, 38, 5, ("u", "a", "w")), "hearth": bowl(48, 72, 14, FIRE), "socket": socket(),
        "logo": logo(),
    }  # fmt: skip


def pictures():
    return {
        "pearl": pearl(), "gate": gate(), "web": web(), "sign": sign(),
        "dust": Canvas(10, 10).oval(5, 5, 3.5, 3.5, lit("rpw")).outlined("R"),
        "haze": haze(), "far": cavern(1, "#283860", 9), "near": cavern(5, "#1a2040", 5),
    }  # fmt: skip
