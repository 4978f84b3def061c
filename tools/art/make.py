#!/usr/bin/env python3
"""Writes the demo's pictures, sprite sheets and sounds into content/, and Ledge's own icon into src/draw/.

Usage: tools/art/make.py [sprites] [sounds] [music]    (default: all three; sounds and music need oggenc)
"""

import subprocess
import sys
from pathlib import Path

import backdrops
import creatures
import hero
import icons
import music
import props
import sounds
import synth
import terrain
from canvas import grid

CONTENT = Path(__file__).resolve().parents[2] / "content"
HEADER = "# Written by tools/art/make.py.\n"
# Sprites that do not stand on their frame's bottom edge.
ORIGINS = {"whip": (40, 32), "items": (8, 14), "arrow": (8, 11), "blast": (32, 40)}
ORIGINS |= dict.fromkeys(("rings", "trigger_rings", "rainbow_rings"), (16, 26))
# What a clip says besides its frames, by "sprite/clip" or by clip alone. The rest play at 10 frames a second.
TIMING = {
    "idle": "durations: [1.2, 0.5, 0.12]",
    "run": "fps: 15",
    "roll": "fps: 20",
    "rebound": "fps: 12, loop: false",
    "float": "fps: 3",
    "outline": "fps: 4",
    "cheer": "fps: 5",
    "stunned": "fps: 6",
    "walk": "fps: 8",
    "bomb/roll": "fps: 8",
    "spinner/walk": "fps: 20",
    "angry_spinner/walk": "fps: 30",
    "puffer/walk": "fps: 4",
    "whip": "durations: [0.1, 0.2], loop: false",
    "swing": "durations: [0.05, 0.05, 0.05, 0.0833, 0.0667], loop: false",
    "gem": "durations: [0.7, 0.15]",
    "prize": "durations: [0.6, 0.2]",
    "glow": "fps: 3",
    "burst": "fps: 15, loop: false",
    "spark": "fps: 20, loop: false",
}


def write(path, content):
    target = CONTENT / path
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(content.encode() if isinstance(content, str) else content)


def write_sprite(name, canvas, description=None):
    write(f"sprites/{name}.png", canvas.png())
    if description:
        write(f"sprites/{name}.yaml", HEADER + description + "\n")


def write_sheet(name, clips):
    frames, lines = [], []
    for clip, pictures in clips.items():
        span = f"{len(frames) + 1}-{len(frames) + len(pictures)}" if len(pictures) > 1 else len(frames) + 1
        timing = len(pictures) > 1 and (TIMING.get(f"{name}/{clip}") or TIMING.get(clip))
        lines.append(f"  {clip}: {{ frames: {span}, {timing} }}" if timing else f"  {clip}: {span}")
        frames += pictures
    layout = [f"frame_size: [{frames[0].width}, {frames[0].height}]"]
    if name in ORIGINS:
        layout.append(f"origin: {list(ORIGINS[name])}")
    columns = max(count for count in range(1, 11) if len(frames) % count == 0)
    write_sprite(name, grid(frames, columns), "\n".join([*layout, "clips:", *lines]))


def make_sprites():
    for module in (hero, creatures, props):
        for name, clips in module.sheets().items():
            write_sheet(name, clips)
    for name, theme in terrain.THEMES.items():
        write_sprite(f"{name}/tiles", terrain.tile_sheet(theme), "frame_size: [16, 16]")
    for name, canvas in backdrops.pictures().items():
        write_sprite(name, canvas)
    write_sprite("scenery", backdrops.scenery(), "frame_size: [64, 80]")
    write_sprite("water", terrain.water(), "frame_size: [16, 16]\nclips:\n  ripple: { frames: [1, 5, 9, 13], fps: 6 }")
    write("icon.png", icons.demo().png())
    write("../src/draw/icon.png", icons.ledge().png())


def write_ogg(path, samples, quality):
    # A fixed serial number keeps the files the same from run to run.
    encode = ["oggenc", "--quiet", f"--quality={quality}", "--serial=1", "-"]
    write(path, subprocess.run(encode, input=synth.wav(samples), stdout=subprocess.PIPE, check=True).stdout)


def make_sounds():
    for name, samples in sounds.effects().items():
        write_ogg(f"sounds/{name}.ogg", samples, 5)


def make_music():
    for name, song in music.SONGS.items():
        write_ogg(f"sounds/music/{name}.ogg", music.render(song), 0)


if __name__ == "__main__":
    jobs = {"sprites": make_sprites, "sounds": make_sounds, "music": make_music}
    wanted = sys.argv[1:] or list(jobs)
    if not set(wanted) <= set(jobs):
        sys.exit(__doc__)
    for job in wanted:
        jobs[job]()
