"""A tiny pixel canvas. A colour is a palette letter, "#rrggbb" or "#rrggbbaa"."""

import math
import struct
import zlib

PALETTE = {
    "k": "#1b1428", "d": "#33264a", "n": "#4a4568", "s": "#6f7396", "l": "#a5aec6", "w": "#f7f4ea",
    "B": "#5a3232", "b": "#8c5138", "t": "#c4814a", "T": "#e8b472", "c": "#fbe3b0",
    "R": "#962848", "r": "#dc3f4b", "o": "#f5843c", "y": "#ffd257", "p": "#f79aa0",
    "G": "#1f5a52", "g": "#3a9a54", "e": "#8ed357",
    "U": "#243c7a", "u": "#3274c4", "a": "#4cc0e0", "A": "#b0f0ee",
    "V": "#552f7d", "v": "#9552bd", "m": "#e07ad0",
}  # fmt: skip
NEIGHBOURS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def rgba(colour):
    return bytes.fromhex(PALETTE.get(colour, colour)[1:].ljust(8, "f"))


def mix(first, second, share):
    """The colour `share` of the way from `first` to `second`."""
    return "#" + bytes(round(a + (b - a) * share) for a, b in zip(rgba(first), rgba(second))).hex()


class Canvas:
    """Drawing methods return the canvas; with `wrap`, what leaves one side enters at the other."""

    def __init__(self, width, height, wrap=False):
        self.width, self.height, self.wrap = width, height, wrap
        self.pixels = {}

    def dot(self, x, y, colour):
        """Paints one pixel, or erases it if `colour` is None."""
        x, y = math.floor(x), math.floor(y)
        if self.wrap:
            x %= self.width
        if colour is None:
            self.pixels.pop((x, y), None)
        elif 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[x, y] = colour
        return self

    def rect(self, x, y, width, height, colour):
        for row in range(height):
            for column in range(width):
                self.dot(x + column, y + row, colour)
        return self

    def line(self, x1, y1, x2, y2, colour, thickness=1):
        steps = max(1, round(max(abs(x2 - x1), abs(y2 - y1))))
        for step in range(steps + 1):
            x, y = x1 + (x2 - x1) * step / steps, y1 + (y2 - y1) * step / steps
            self.rect(x + 0.5, y + 0.5, thickness, thickness, colour)
        return self

    def oval(self, cx, cy, rx, ry, paint):
        """`paint` is a colour, or a function of (u, v) in the unit circle that gives one."""
        for y in range(math.floor(cy - ry), math.ceil(cy + ry)):
            for x in range(math.floor(cx - rx), math.ceil(cx + rx)):
                u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
                if u * u + v * v <= 1:
                    colour = paint(u, v) if callable(paint) else paint
                    if colour:
                        self.dot(x, y, colour)
        return self

    def bevel(self, x, y, width, height, ramp):
        """A raised slab; `ramp` is its shadow, face and highlight."""
        shadow, face, light = ramp
        self.rect(x, y, width, height, shadow).rect(x, y, width - 1, height - 1, light)
        return self.rect(x + 1, y + 1, width - 2, height - 2, face).dot(x, y + height - 1, face)

    def paste(self, other, x=0, y=0):
        for (column, row), colour in other.pixels.items():
            self.dot(x + column, y + row, colour)
        return self

    def remapped(self, width, height, move):
        result = Canvas(width, height)
        result.pixels = {move(x, y): colour for (x, y), colour in self.pixels.items()}
        return result

    def mirrored(self):
        return self.remapped(self.width, self.height, lambda x, y: (self.width - 1 - x, y))

    def flipped(self):
        return self.remapped(self.width, self.height, lambda x, y: (x, self.height - 1 - y))

    def turned(self, quarters=1):
        """Turned clockwise."""
        if quarters == 0:
            return self
        return self.remapped(self.height, self.width, lambda x, y: (self.height - 1 - y, x)).turned(quarters - 1)

    def recoloured(self, old, new):
        swaps, result = dict(zip(old, new)), Canvas(self.width, self.height)
        result.pixels = {place: swaps.get(colour, colour) for place, colour in self.pixels.items()}
        return result

    def outlined(self, colour="k"):
        result = Canvas(self.width, self.height)
        for x, y in self.pixels:
            for dx, dy in NEIGHBOURS:
                result.dot(x + dx, y + dy, colour)
        return result.paste(self)

    def scaled(self, factor):
        result = Canvas(self.width * factor, self.height * factor)
        for (x, y), colour in self.pixels.items():
            result.rect(x * factor, y * factor, factor, factor, colour)
        return result

    def png(self):
        def chunk(kind, body):
            return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

        values = {colour: rgba(colour) for colour in set(self.pixels.values())} | {None: bytes(4)}
        rows = (
            b"\0" + b"".join(values[self.pixels.get((x, y))] for x in range(self.width)) for y in range(self.height)
        )
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 6, 0, 0, 0)
        data = zlib.compress(b"".join(rows), 9)
        return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", data) + chunk(b"IEND", b"")


def picture(text):
    """A canvas from rows of palette letters, separated by white space; "." is clear."""
    rows = text.split()
    result = Canvas(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            result.dot(x, y, None if letter == "." else letter)
    return result


def lit(ramp):
    """Paint for `oval`: a ball lit from the upper left, in the three colours of `ramp`, dark to light."""

    def paint(u, v):
        distance = math.hypot(u + 0.3, v + 0.4)
        return ramp[2] if distance < 0.42 else ramp[1] if distance < 1.08 else ramp[0]

    return paint


def grid(frames, columns):
    """Frames of one size, laid out in reading order."""
    width, height = frames[0].width, frames[0].height
    result = Canvas(width * columns, height * math.ceil(len(frames) / columns))
    for index, frame in enumerate(frames):
        result.paste(frame, index % columns * width, index // columns * height)
    return result
