"""The enemies. All face right."""

import math

from canvas import Canvas, lit, picture

EYE = picture("ww wk wk")
ANGRY_EYES = picture("kk...kk .wk.kw. .wk.wk.")
DAZED_EYE = picture("kwk wkw kwk")


def blob():
    def pose(squash, dazed=False):
        frame, height = Canvas(24, 24), 10 - squash
        frame.oval(12, 23 - height * 0.4, 6.5 + squash * 0.6, height * 0.65, lit("Vvm")).rect(0, 23, 24, 1, None)
        for x in (11, 15):
            frame.paste(DAZED_EYE if dazed else EYE, x, 25 - height)
        return frame.line(10, 22 - height, 9, 20 - height, "g").rect(10, 19 - height, 3, 2, "e").outlined()

    return {"walk": [pose(squash) for squash in (0, 1, 2, 0, -1)], "stunned": [pose(3, True), pose(4, True)]}


def robot():
    body = picture("""
        ...llwwll...
        ..lwwlllls..
        .lwllllllss.
        .llkkkkkkks.
        .llkkyykyyk.
        .slkkkkkkks.
        .sssssssssn.
        ..nnnnnnnn..
        ..tTTTTTTb..
        ..tTrTaTtb..
        ..bttttttb..
    """)

    def pose(step, dazed=False):
        frame, y = Canvas(24, 24), 11 if dazed else 9 + step % 2
        for x, lift in ((8, step == 0), (13, step == 2)):
            frame.rect(x + 1, 19, 1, 3, "n").rect(x, 21 - lift, 4, 2, "s")
        key = 1 + step % 2
        frame.rect(6, y + 9, 2, 1, "y").rect(4, y + 9 - key, 2, 1 + key * 2, "y")
        return frame.paste(body.recoloured("y", "n" if dazed else "r"), 6, y).outlined()

    return {"walk": [pose(step) for step in range(4)], "stunned": [pose(1, True), pose(3, True)]}


def crab():
    spikes = picture(".w...w...w. .w...w...w. wwl.wwl.wwl")
    claw = picture("r.r r.o roo Rrr .R.")

    def body(step, spiky):
        frame = Canvas(24, 24)
        for index, x in enumerate((7, 10, 13, 16)):
            frame.line(x, 19, x + (1 if x > 11 else -1), 22 - (index + step) % 2, "R")
        if spiky:
            frame.paste(spikes, 6, 10).dot(7, 13, "l").dot(15, 13, "l")
        frame.oval(12, 17, 6.5, 4.2, lit("Rro"))
        frame.paste(claw, 2, 14 + step % 2).paste(claw.mirrored(), 19, 15 - step % 2)
        return frame.paste(EYE, 10, 15).paste(EYE, 14, 15)

    def ball(turn):
        return Canvas(24, 24).paste(picture("""
            ...rrrr... .rroorrrr. .rooRRRrr. rroRrrrRrR rrRrrRrrrR
            rrRrrRRrRR rrrRrrrrRR .rrrRRRRR. .RRrrrRRR. ...RRRR...
        """).turned(turn), 7, 13).outlined()  # fmt: skip

    return {
        "walk": [body(step, True).outlined() for step in range(2)],
        "stunned": [Canvas(24, 24).paste(body(step, False).flipped(), 0, 12).outlined() for step in range(2)],
        "roll": [ball(turn) for turn in range(4)],
    }


def coconut():
    def pose(turn):
        frame = Canvas(24, 24).oval(12, 17, 6, 6, lit("Bbt"))
        eyes = picture("........ ....kk.. ....kk.. ......kk ...kk.kk ...kk... ........ ........")
        return frame.paste(eyes.turned(turn), 8, 13).outlined()

    return {"stunned": [pose(0)], "roll": [pose(turn) for turn in range(4)]}


def bomb():
    def pose(ramp, spark):
        frame = Canvas(24, 24).oval(12, 17.5, 5.5, 5.5, lit(ramp)).rect(9, 14, 2, 1, "w")
        frame = frame.rect(11, 11, 3, 2, "l").line(12, 10, 14, 8, "T").outlined()
        return frame.paste(picture(spark), 14, 6)

    return {"stunned": [pose("dns", ".")], "roll": [pose("dns", ".y. ywy .y."), pose("Rro", "o.o .w. o.o")]}


def spinner():
    def pose(turn):
        frame = Canvas(24, 24)
        for row in range(7):
            for x in range(6 + row * 5 // 6, 18 - row * 5 // 6):
                frame.dot(x, 16 + row, "yyoo"[(x + row + turn) % 4] if row < 5 else "l")
        frame.oval(12, 14, 6, 4.5, lit("Gge"))
        reach = (10, 8, 6, 8)[turn]
        frame.rect(12 - reach, 16, reach * 2, 1, "w").rect(13 - reach, 17, reach * 2 - 2, 1, "s")
        frame.paste(picture(".ww. .wl. wwll"), 10, 7)
        return frame.paste(ANGRY_EYES, 9, 12).outlined()

    return {"walk": [pose(turn) for turn in range(4)]}


def angry_spinner():
    return {"walk": [frame.recoloured("Gge", "Rrp") for frame in spinner()["walk"]]}


def bat():
    wings = [
        picture("v...... vvv.... Vvvvv.. .VVvvv. .V.VVvv ....VVv"),
        picture("....... ....... ..vvvv. vvvVvvv vVVVVVv V.V..V."),
        picture("....... ....... ....... ....vvv ..vvvVv .vvVVV. .vV.V.. .V....."),
    ]
    body = picture("m....m mv..vm vvvvvv vyvvyv vvvvvv VwVVwV .VVVV.")
    frames = [Canvas(24, 24).paste(wing, 2, 13).paste(wing.mirrored(), 15, 13).paste(body, 9, 15) for wing in wings]
    return {"walk": [frame.recoloured("Vvm", "vmp").outlined() for frame in frames]}


def puffer():
    def pose(step):
        frame = Canvas(24, 24)
        for spine in range(8):
            angle = spine * math.pi / 4
            frame.line(11.5, 15.5, 11.5 + 6.6 * math.cos(angle), 15.5 + 6.4 * math.sin(angle), "w")
        frame.paste(picture("o... ooo. .ooo ooo. o..."), 3 + step, 14 - step)
        frame.oval(12, 16, 5.4, 5, lambda u, v: "c" if v > 0.35 else lit("oyc")(u, v))
        return frame.paste(EYE, 13, 13).rect(16, 17, 2, 1 + step, "r").rect(10, 16 + step, 2, 1, "o").outlined()

    return {"walk": [pose(0), pose(1)]}


def king_crab():
    crown = picture("""
        w......w......w
        w.....www.....w
        yw....ywy....wy
        yyy..yyyyy..yyo
        yyyyyyyyyyyyyoo
        yyayyyyryyyyaoo
        ooooooooooooooo
    """)

    def claw(gape):
        part = Canvas(16, 18).oval(8, 9, 6.5, 7.5, lit("Rro"))
        for y in range(9):
            half = max(0, round((9 - y) * gape))
            part.rect(8 - half, y, half * 2, 1, None)
        return part.rect(4, 14, 8, 3, "s").rect(4, 14, 8, 1, "l").outlined()

    def pose(step=0, raised=0, dazed=False):
        frame, y = Canvas(72, 56), 45 if dazed else 39 + step % 2
        for index, reach in enumerate((10, 16, 22, -10, -16, -22)):
            lift = 3 if dazed else 2 * ((index + step) % 2)
            frame.line(35 + reach * 0.5, y + 4, 35 + reach, 48 - lift, "R", 2)
            frame.line(35 + reach, 48 - lift, 35 + reach * 1.1, 53 - lift, "r", 2)
        hands = y - 8 if dazed else y - 17 - raised
        frame.line(20, y, 10, hands + 16, "R", 3).line(50, y, 60, hands + 16, "R", 3)
        frame.oval(36, y, 20, 11.5, lambda u, v: lit("nsl" if v < -0.3 else "tTc" if v > 0.62 else "Rro")(u, v))
        for x in range(22, 52, 7):
            frame.dot(x, y - 5, "w")
        if not dazed:
            frame.paste(crown, 29, y - 18)
            for x in (21, 47):
                frame.paste(picture(".w.. .ww. .wl. wwll wlls"), x, y - 13)
        for x, inward in ((30, 1), (42, -1)):
            frame.oval(x, y, 3.5, 3.5, "w")
            if dazed:
                frame.paste(DAZED_EYE.turned(step), x - 2 + step, y - 1)
            else:
                frame.rect(x, y - 1, 2, 3, "k").line(x - 4 * inward, y - 5, x + 2 * inward, y - 3, "k", 2)
        frame = frame.rect(33, y + 4, 7, 1 + (raised > 0), "k").rect(0, 55, 72, 1, None).outlined()
        gape = 0.45 if raised or step % 2 else 0.2
        return frame.paste(claw(gape), 2, hands).paste(claw(gape), 54, hands)

    return {
        "walk": [pose(0), pose(1)],
        "threaten": [pose(0, 7), pose(1, 9)],
        "stunned": [pose(0, dazed=True), pose(1, dazed=True)],
    }


def sheets():
    makers = (blob, robot, crab, coconut, bomb, spinner, angry_spinner, bat, puffer, king_crab)
    return {draw.__name__: draw() for draw in makers}
