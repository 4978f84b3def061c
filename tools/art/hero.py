"""The armadillo, posed from parts so that both forms share every clip, and the whip."""

import math

from canvas import Canvas, lit, picture

HEAD = picture("""
    .T...T......
    TpT.TpT.....
    TpT.TpT.....
    .TTTTTTT....
    .TTcccccc...
    TTcccwkcc...
    TTcccwkcccc.
    TTccccccccck
    .TTcppccccT.
    ..TTcccTT...
""")
BLINK = picture("cc kk")
WINCE = picture("kcc ckk kcc")
HAT = picture("""
    ....tttt.....
    ...tTTttb....
    ...tTtttb....
    ...RrrrrR....
    bttttttttttb.
    .BBbbbbbbbB..
""")
SCARF = picture("rrrrrrr .RRrrR.")
FOOT = picture("TT. ccc")
# Per frame: the body's bob, then the back and the front foot as (forward, lift), in px.
RUN = [(0, (-3, 1), (3, 0)), (1, (-2, 2), (1, 0)), (1, (0, 1), (-1, 0)),
       (0, (3, 0), (-3, 1)), (1, (1, 0), (-2, 2)), (1, (-1, 0), (0, 1))]  # fmt: skip
STAND = ((-2, 0), (2, 0))
FLOOR = 31  # the row below the feet, which the outline takes


def shell(angle=0.0):
    """Paint for a banded shell."""

    def paint(u, v):
        across = u * math.cos(angle) + v * math.sin(angle)
        along = v * math.cos(angle) - u * math.sin(angle)
        seam = (math.hypot(across * 0.55 - 1.0, along) if angle else along + 0.3 * across) * 1.7 % 1 < 0.3
        return lit("UUu" if seam else "uaA")(u, v)

    return paint


def head(big, face=None):
    result = Canvas(14, 13).paste(HEAD, 1, 3)
    if face:
        result.paste(face, 6, 8)
    if big:
        result.rect(0, 0, 14, 6, None).paste(HAT, 0, 1)
    return result


def upright(big, bob=0, feet=STAND, hand=(2, 3), lean=0, face=None):
    """`hand` is measured from the shoulder."""
    frame, torso = Canvas(32, 32), 11 if big else 7
    hip = FLOOR - (3 if big else 2) - bob
    neck = hip - torso + 1
    frame.line(12, hip - 2, 8, hip - 1 - bob, "t").line(12, hip - 1, 10, hip - 1, "T")
    for (forward, lift), shade in zip(feet, ("tt", "Tc")):
        frame.line(15 + forward / 2, hip - 1, 15 + forward, FLOOR - 2 - lift, shade[0], 2)
        frame.paste(FOOT.recoloured("Tc", shade), 15 + forward, FLOOR - 2 - lift)
    frame.oval(17, hip - torso / 2 + 0.5, 3.5 + big * 0.6, torso / 2 + 0.5, lambda u, v: "c" if v < 0.6 else "T")
    frame.oval(13 - big * 0.5, hip - torso / 2 - 0.5, 4 + big, torso / 2 + 1.5, shell())
    frame.paste(head(big, face), 11 + lean, neck - 13).paste(SCARF, 13 + lean, neck - 1 + big)
    frame.line(16, neck + 1 + big, 16 + hand[0], neck + big + hand[1], "t", 2)
    return frame.rect(16 + hand[0], neck + big + hand[1], 2, 2, "T").outlined()


def prone(big, stride=0, swimming=False):
    frame = Canvas(32, 32)
    frame.line(10, 27, 5, 27 - stride, "t").line(10, 28, 7, 28, "T")
    frame.paste(FOOT, 7 - stride if swimming else 10 + stride, 29).paste(FOOT, 17 - stride, 29)
    frame.oval(14, 25, 6.5, 5, lambda u, v: shell()(-v, u) if v < 0.75 else "T")
    return frame.paste(head(big), 15, 17).outlined()


def tucked(big):
    frame = Canvas(32, 32).line(10, 24, 7, 20, "t").line(10, 25, 8, 23, "T")
    frame.oval(14, 24, 6, 5.5, lambda u, v: shell()(-v, u) if v < 0.75 else "T")
    return frame.paste(head(big), 14, 16).paste(FOOT, 12, 28).paste(FOOT, 16, 28).outlined()


def afloat(big, paddle):
    frame = Canvas(32, 32).paste(FOOT, 12 - paddle, 29).paste(FOOT, 17 + paddle, 28)
    frame.oval(17, 25, 3.5, 4, "c").oval(13, 24, 4.5, 5, shell())
    frame.paste(head(big), 11, 9).paste(SCARF, 13, 21)
    return frame.line(17, 24, 21, 24 + paddle, "t", 2).rect(21, 24 + paddle, 2, 2, "T").outlined()


def ball(big, turn, squash=0):
    """`squash` flattens it against a wall behind it, in px."""
    angle, radius = 0.01 + turn * math.pi / 3, 6 + big * 0.5
    frame = Canvas(32, 32).oval(16 - squash, 31 - radius - squash, radius - squash, radius + squash, shell(angle))
    x, y = 16 - squash * 2 + 3.4 * math.cos(angle), 25 + 3.4 * math.sin(angle)
    return frame.oval(x, y, 2.4, 2.4, "r").oval(x, y, 1.4, 1.4, "c").outlined()


def player(big):
    return {
        "idle": [upright(big), upright(big, bob=-1), upright(big, face=BLINK)],
        "run": [upright(big, bob, (back, front), (1 - front[0], 3), 1) for bob, back, front in RUN],
        "jump": [upright(big, 1, ((-3, 0), (3, 2)), (4, 0))],
        "fall": [upright(big, 1, ((-2, 2), (2, 0)), (-3, 0))],
        "crawl": [prone(big, stride) for stride in (0, 1, 0, -1)],
        "swim": [prone(big, stride, True) for stride in (-1, 0, 2, 0)],
        "tuck": [tucked(big)],
        "float": [afloat(big, paddle) for paddle in (-1, 1)],
        "roll": [ball(big, turn) for turn in range(6)],
        "rebound": [ball(big, 0, squash) for squash in (2, 1)],
        "whip": [upright(big, 0, ((-3, 0), (3, 0)), (-4, 0), -1), upright(big, -1, ((-4, 0), (3, 0)), (6, 1), 1)],
        "hurt": [upright(big, 1, ((0, 1), (4, 2)), (4, -1), -1, WINCE)],
        "cheer": [upright(big, bob, ((-3, bob), (3, bob)), (-4, -1), 0, BLINK) for bob in (0, 2)],
    }


def whip():
    """Frames are centred on the hand's owner: raised behind, overhead, cracking, straight, slack."""
    paths = [
        [(36, 16), (31, 13), (27, 15), (25, 20), (26, 23)],
        [(37, 15), (34, 8), (38, 3), (46, 2), (52, 5)],
        [(47, 17), (54, 15), (61, 18), (68, 16), (74, 17)],
        [(47, 17), (60, 17), (75, 17)],
        [(47, 17), (53, 20), (59, 22), (65, 20)],
    ]
    frames = []
    for path in paths:
        frame = Canvas(80, 32)
        for start, end in zip(path, path[1:]):
            frame.line(*start, *end, "c" if end == path[-1] else "T")
        frames.append(frame.outlined("B"))
    frames[2].paste(picture("..w.. ..w.. wwyww ..w.. ..w.."), 73, 15)
    return {"swing": frames}


def sheets():
    return {"player_small": player(False), "player_big": player(True), "whip": whip()}
