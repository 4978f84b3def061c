"""The demo's icon, and the one for games that have none."""

import hero
from canvas import Canvas, picture


def demo():
    """The armadillo's head, on a sea-blue badge."""
    badge = Canvas(16, 16).rect(1, 0, 14, 16, "a").rect(0, 1, 16, 14, "a").rect(0, 12, 16, 3, "u").rect(1, 15, 14, 1, "u")
    return badge.paste(Canvas(16, 16).paste(hero.HEAD, 2, 2).paste(hero.SCARF, 3, 12).outlined())


def ledge():
    """A box that has just jumped off a ledge."""
    return picture("""
        .UUUUUUUUUUUUUU.
        UUUUUUUUUUUUUUUU
        UUUUUUUUUyyyyyUU
        UUUUUUUUUyykykUU
        UUUUUUUAUyykykUU
        UUUUUAUUUyyyyyUU
        UUUUUUUUUoooooUU
        UUUUAUUUUUUUUUUU
        UUUUUUUUUUUUUUUU
        eeeeeeeeUUUUUUUU
        ggggggggUUUUUUUU
        bgbbgbbGUUUUUUUU
        bbbbbbBUUUUUUUUU
        btbbbBUUUUUUUUUU
        bbbtbBUUUUUUUUUU
        .bbbBUUUUUUUUUU.
    """)
