#!/usr/bin/env python3
"""Writes Wick's tilesets, sprites and sounds into its content/. The maps are edited in Tiled, and are left alone.

Usage: examples/wick/art/make.py [pictures] [sounds]    (default: both; sounds need oggenc)
"""

import subprocess
import sys
from pathlib import Path

GAME = Path(__file__).resolve().parents[1]
# The canvas and the synthesiser are the demo's.
sys.path.append(str(GAME.parents[1] / "tools/art"))
sys.dont_write_bytecode = True

import audio
import figures
import music
import synth
import tiles
from canvas import grid

ORIGINS = {"moth": [36, 42]}  # The rest stand on their frame's bottom edge.


def output(path):
    file = GAME / "content" / path
    file.parent.mkdir(parents=True, exist_ok=True)
    return file


def make_pictures():
    for name in tiles.REGIONS:
        image, text = tiles.tileset(name)
        output(f"maps/tilesets/{name}.png").write_bytes(image.png())
        output(f"maps/tilesets/{name}.tsx").write_text(text)
    for name, canvas in figures.pictures().items():
        output(f"sprites/{name}.png").write_bytes(canvas.png())
    for name, clips in figures.sheets().items():
        frames, text = [], f"origin: {ORIGINS[name]}\nclips:\n" if name in ORIGINS else "clips:\n"
        for clip, (fps, more) in clips.items():
            text += f"  {clip}: {{ frames: {len(frames) + 1}-{len(frames) + len(more)}, fps: {fps} }}\n"
            frames += more
        size = f"frame_size: [{frames[0].width}, {frames[0].height}]\n"
        output(f"sprites/{name}.yaml").write_text("# Written by art/make.py.\n" + size + text)
        output(f"sprites/{name}.png").write_bytes(grid(frames, len(frames)).png())
    output("icon.png").write_bytes(figures.icon().png())


def make_sounds():
    songs = {f"music/{name}": music.render(song) for name, song in audio.SONGS.items()}
    for name, samples in (audio.effects() | songs).items():
        command = ["oggenc", "--quiet", "--quality=0", "--serial=1", "--output", output(f"sounds/{name}.ogg"), "-"]
        subprocess.run(command, input=synth.wav(samples), check=True)


if __name__ == "__main__":
    wanted = set(sys.argv[1:]) or {"pictures", "sounds"}
    if wanted - {"pictures", "sounds"}:
        sys.exit(__doc__)
    if "pictures" in wanted:
        make_pictures()
    if "sounds" in wanted:
        make_sounds()
