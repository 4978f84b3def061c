"""Things to collect, break, ride and dodge."""

import math

from canvas import Canvas, lit, picture

DIRECTIONS = ("up", "right", "down", "left")
RAINBOW = "royeav"
HEART = picture(".rr...rr. rpwr.rrrr rprrrrrrr rrrrrrrrR .rrrrrrR. ..rrrrR.. ...rrR... ....R....")
GEM = picture("..AwwAAa.. .AwAAAaau. AwAAAAaauu aaaaaauuuU .aAaaauuU. ..aAauuU.. ...aauU... ....aU....")
AXE = picture("""
    ....t.ll.. ...ltllww. ...stsllw. ....tsllw. ....t.sww. ....t..w.. ....t..... ....b..... ....b..... ....b.....
""")


def centred(part, size=16):
    return Canvas(size, size).paste(part, (size - part.width) // 2, (size - part.height) // 2).outlined()


def items():
    def coin(radius):
        face = Canvas(10, 10).oval(5, 5, radius, 5, lambda u, v: "o" if u + v * 0.5 > 0.62 else "y")
        return centred(face.rect(4, 3, 1, 4, "w").rect(5, 3, 1, 4, "o") if radius > 2 else face)

    fruit = Canvas(12, 13).oval(6, 8, 5.5, 5, lit("roy")).paste(picture("..eee. .geeg. b.gg.. b....."), 5, 0)
    drop = picture("...w... ...A... ..AAa.. ..Aaa.. .AAaaa. AwAaaau Awaaaau aaaaauu .aauuu.")
    lamp = Canvas(14, 14).oval(7, 7, 6, 6, lit("oyw")).rect(4, 0, 6, 2, "t").rect(3, 12, 8, 2, "t")
    return {
        "coin": [coin(radius) for radius in (4, 3, 1.2, 3)],
        "heart": [centred(HEART)],
        "no_heart": [centred(HEART.recoloured("rpwR", "nnnd"))],
        "gem": [centred(GEM), centred(GEM).paste(picture(".w. www .w."), 9, 3)],
        "no_gem": [centred(GEM.recoloured("AwauU", "nnndd"))],
        "drop": [centred(drop.recoloured("Aau", ramp)) for ramp in ("prR", "cyo", "ceg", "Aau", "pmv")],
        "fruit": [centred(fruit)],
        "axe": [centred(AXE.turned(turn)) for turn in range(4)],
        "lamp": [centred(lamp), centred(lamp.recoloured("oy", "yc"))],
    }


def framed(size, ramp):
    return Canvas(size, size).rect(0, 0, size, size, "k").bevel(1, 1, size - 2, size - 2, ramp)


def blocks():
    small = framed(16, "Bbt")
    for x, y, width in ((1, 1, 9), (10, 1, 5), (1, 6, 4), (5, 6, 10), (1, 11, 8), (9, 11, 6)):
        small.bevel(x, y, width, 5 if y < 11 else 4, ("R", "#c9603f", "#eb9460"))
    star = picture("...ww... ...ww... wwwwwwww .wwwwww. ..wwww.. .wwwwww. .ww..ww.")
    prizes = [
        framed(16, "oyc").paste(star.recoloured("w", "b"), 4, 5).paste(star.recoloured("w", shine), 4, 4)
        for shine in "wo"
    ]
    return {"small": [small], "prize": prizes, "spent": [framed(16, "Bbt").bevel(5, 5, 6, 6, "tbB")]}


def large_block():
    block = framed(32, "nsl").bevel(4, 4, 24, 24, "lsn").bevel(6, 6, 20, 20, "nsl")
    for crack in ((17, 1, 14, 9), (14, 9, 18, 15), (18, 15, 13, 22), (18, 15, 25, 18), (13, 22, 15, 30)):
        block.line(*crack, "d")
    return {"large": [block]}


def crates():
    wood = framed(16, "btT").rect(3, 3, 10, 10, "b").rect(3, 3, 10, 1, "B")
    for x in (3, 6, 9, 12):
        wood.rect(x, 4, 1, 9, "B")
    metal = framed(16, "nsl").bevel(3, 3, 10, 10, "lnd")
    for x, y in ((2, 2), (13, 2), (2, 13), (13, 13)):
        wood.dot(x, y, "B")
        metal.dot(x, y, "w")
    arrow = picture("...ww... ..wwww.. .wwwwww. wwwwwwww ...ww... ...ww... ...ww... ...ww...")
    marks = {name: arrow.turned(turn) for turn, name in enumerate(DIRECTIONS)}
    marks["coin"] = Canvas(8, 8).oval(4, 4, 3.2, 4, lit("oyw"))
    marks["bomb"] = picture("......y. ....ww.. ..rrr... .rwrrr.. .rrrrr.. .rrrrR.. ..rRR... ........")
    clips = {}
    for name, box in (("wood", wood), ("metal", metal)):
        clips[name] = [box]
        for mark, part in marks.items():
            clips[f"{name}_{mark}"] = [Canvas(16, 16).paste(box).paste(centred(part))]
    clips["wood"] = [Canvas(16, 16).paste(wood).line(3, 11, 11, 3, "t", 2).line(3, 11, 11, 3, "T")]
    return clips


def arrow():
    shaft = picture("...w... ..wwl.. ..wwl.. .wwwll. wwwwlls" + " ...T..." * 6 + " ..rTr.. ..rTr.. ..r.r..")
    return {name: [centred(shaft).turned(turn)] for turn, name in enumerate(DIRECTIONS)}


def spikes():
    tooth = picture("..w.. ..w.. .wwl. .wls. .wls. wwlss wllss")
    row = Canvas(16, 16).paste(tooth, 0, 8).paste(tooth, 5, 8).paste(tooth, 10, 8).rect(0, 15, 16, 1, "n").outlined()
    # Centred on the half-tile body, whichever way it points.
    row = Canvas(16, 16).paste(row, 0, -4)
    return {name: [row.turned(turn)] for turn, name in enumerate(DIRECTIONS)}


def ring_clips(paint, count):
    """`count` frames for each direction, and an outline. `paint(u, v, ahead, frame)` colours the hoop."""

    def hoop(colour):
        return Canvas(32, 32).oval(16, 16, 13, 13, lambda u, v: colour(u, v) if math.hypot(u, v) > 0.74 else None)

    def ring(angle, frame):
        dx, dy = math.sin(angle), -math.cos(angle)

        def pointer(u, v):
            along, across = (u * dx + v * dy) * 8 - frame * 2 // count, abs(v * dx - u * dy) * 8
            return "w" if (-0.6 < along < 5.4 - across * 1.1) or (-5.5 < along <= 0 and across < 1.6) else None

        band = hoop(lambda u, v: paint(u, v, u * dx + v * dy, frame)).outlined()
        return band.paste(Canvas(32, 32).oval(16, 16, 8, 8, pointer).outlined("R"))

    def dashes(phase):
        def dash(u, v):
            return "w" if math.hypot(u, v) > 0.86 and (math.atan2(v, u) / math.pi * 4 + phase) % 1 < 0.5 else None

        return hoop(dash).outlined("#33264a60")

    names = ("up", "up_right", "right", "down_right", "down", "down_left", "left", "up_left")
    clips = {name: [ring(turn * math.pi / 4, frame) for frame in range(count)] for turn, name in enumerate(names)}
    return clips | {"outline": [dashes(0), dashes(0.5)]}


def rings():
    return ring_clips(lambda u, v, ahead, _: "w" if ahead > 0.8 else "y" if math.hypot(u, v) < 0.9 else "o", 2)


def trigger_rings():
    return {name: [frame.recoloured("yo", "eg") for frame in frames] for name, frames in rings().items()}


def rainbow_rings():
    return ring_clips(lambda u, v, _, frame: RAINBOW[math.floor(math.atan2(v, u) / math.pi * 6 + frame) % 6], 6)


def candle():
    holder = Canvas(16, 16).paste(picture("..wc.. ..wc.. ..cT.. ..cT.. yyyyoo .oyob. ..ob.."), 5, 8).outlined()
    flames = ("..o. .oo. .yyo oywo oywo .yy.", ".o.. .oo. oyy. owyo oywo .yy.", ".... ..o. .oyo oyyo owwo .yy.")
    return {"burn": [Canvas(16, 16).paste(holder).paste(picture(flame), 6, 2) for flame in flames]}


def crystal():
    """In greys, for a script to tint."""

    def shard(frame, x, height, lean, half):
        for rise in range(height):
            middle, reach = x + lean * rise, min(half, (height - rise) * 0.7)
            for column in range(round(middle - reach), round(middle + reach)):
                shade = "#ffffff" if column < middle - 1 else "#c8c8c8" if column < middle + 1 else "#808080"
                frame.dot(column, 23 - rise, shade)
        return frame

    cluster = Canvas(24, 24)
    for shape in ((8, 13, -0.35, 2.2), (16, 10, 0.45, 2.2), (12, 20, 0.06, 3)):
        cluster.paste(shard(Canvas(24, 24), *shape).outlined("#383848"))
    return {"shine": [cluster]}


def checkpoint():
    def flag(ramp, top, wave):
        frame = Canvas(32, 32).rect(15, 4, 2, 26, "l").rect(16, 4, 1, 26, "s").bevel(12, 29, 8, 3, "nsl")
        for x in range(11):
            y, height = top + x * 0.35 + math.sin(x * 0.7 - wave) * min(1, x / 4), round(9 - x * 0.7)
            frame.rect(17 + x, y, 1, height, ramp[1]).dot(17 + x, y + height - 1, ramp[0])
        return frame.oval(16, 3, 2, 2, "y").outlined()

    return {"down": [flag("ns", 18, 0)], "up": [flag("Rr", 5, wave * math.pi / 2) for wave in range(4)]}


def door():
    frame = Canvas(32, 40).oval(16, 16, 14, 14, lit("nsl")).rect(2, 16, 28, 24, "s")
    for y in range(16, 40, 6):
        frame.bevel(2, y, 6, 6, "nsl").bevel(24, y, 6, 6, "nsl")
    frame.oval(16, 17, 9, 9, "k").rect(7, 17, 18, 23, "k").bevel(13, 1, 6, 7, "oyc")

    def glowing(radius):
        light = Canvas(32, 40).paste(frame).oval(16, 17, 8, 8, "o").rect(8, 17, 16, 23, "o")
        for width, colour in ((radius + 2, "y"), (radius, "c")):
            light.oval(16, 18, width, width, colour).rect(16 - width, 18, width * 2, 22, colour)
        return light.outlined()

    return {"glow": [glowing(4), glowing(5)]}


def fixtures():
    sign = Canvas(16, 16).rect(7, 10, 2, 6, "b").bevel(1, 2, 14, 9, "btT").rect(4, 5, 8, 1, "B").rect(4, 7, 5, 1, "B")
    gate = Canvas(16, 16)
    for x in (2, 6, 10):
        gate.rect(x, 0, 5, 16, "k").rect(x + 1, 0, 1, 16, "l").rect(x + 2, 0, 2, 16, "s")
    gate.rect(1, 5, 15, 6, "k").bevel(2, 6, 13, 4, "oyc")

    def plate(height, ramp):
        return Canvas(16, 16).bevel(3, 15 - height, 10, height + 1, ramp).rect(1, 14, 14, 2, "s").outlined()

    return {"sign": [sign.outlined()], "gate": [gate], "plate_up": [plate(4, "Rrp")], "plate_down": [plate(2, "gee")]}


def lift():
    deck = Canvas(48, 8).rect(0, 0, 48, 8, "k").bevel(1, 1, 46, 6, "nsl")
    for x in range(3, 45):
        for y in (3, 4):
            deck.dot(x, y, "y" if (x + y) % 6 < 3 else "d")
    return {"deck": [deck]}


def crusher():
    def face(angry):
        block = framed(32, "nsl").bevel(3, 3, 26, 20, "lsn")
        for x in range(1, 31):
            for y in range(25, 31):
                block.dot(x, y, "y" if (x + y) % 8 < 4 else "d")
        for x in (7, 19):
            block.rect(x, 9 if angry else 12, 6, 5 if angry else 2, "k")
            if angry:
                block.rect(x + 1, 10, 4, 3, "r").rect(x + 2, 11, 2, 1, "y")
        return block.rect(10, 17, 12, 3, "k").rect(11, 18, 10, 1, "w" if angry else "n")

    return {"calm": [face(False)], "angry": [face(True)]}


def effects():
    def spark(inner, outer):
        frame = Canvas(16, 16)
        for ray in range(8):
            dx, dy, scale = math.cos(ray * math.pi / 4), math.sin(ray * math.pi / 4), 0.7 if ray % 2 else 1
            ends = [(8 + dx * reach * scale, 8 + dy * reach * scale) for reach in (inner, outer)]
            frame.line(*ends[0], *ends[1], "y" if ray % 2 else "w")
        return frame

    def puff(spread, radius):
        frame = Canvas(16, 16)
        for lobe in range(5):
            x, y = 8 + math.cos(lobe * 1.26) * spread, 8 + math.sin(lobe * 1.26) * spread
            frame.oval(x, y, radius, radius, lit("lww"))
        return frame

    return {
        "spark": [spark(0, 4), spark(2, 7), spark(6, 7)],
        "puff": [puff(2, 3.5), puff(4, 3.2), puff(5.5, 2.2), puff(6.5, 1.2)],
    }


def blast():
    def cloud(spread, radius, ramp, core):
        frame = Canvas(64, 64)
        for lobe in range(9):
            reach = spread * (1 if lobe % 2 else 0.8)
            frame.oval(32 + math.cos(lobe * 0.7) * reach, 32 + math.sin(lobe * 0.7) * reach, radius, radius, lit(ramp))
        return frame.oval(32, 32, core, core, lit("yww")) if core else frame

    stages = ((5, 8, "yww", 9), (14, 10, "oyc", 15), (18, 9, "roy", 10), (21, 7, "Rro", 0), (24, 4, "dns", 0))
    return {"burst": [cloud(*stage) for stage in stages]}


def firework():
    def stage(reach, star):
        frame = Canvas(48, 48)
        for ray in range(8):
            part, angle = picture(star).recoloured("y", "ypae"[ray % 4]), ray * math.pi / 4
            x, y = 24 + math.cos(angle) * reach, 24 + math.sin(angle) * reach
            frame.paste(part, round(x - part.width / 2), round(y - part.height / 2))
        return frame.outlined()

    large, small = "..y.. .yyy. yywyy .yyy. ..y..", ".y. ywy .y."
    stages = ((6, large), (12, large), (16, large), (19, small), (20, small), (21, "y"))
    return {"bloom": [stage(*each) for each in stages]}


def sheets():
    makers = (items, blocks, large_block, crates, arrow, spikes, candle, checkpoint, door, fixtures, lift, crystal)
    makers += (crusher, rings, trigger_rings, rainbow_rings, effects, blast, firework)
    return {draw.__name__: draw() for draw in makers}
