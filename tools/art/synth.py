"""A small synthesiser. A sound is a list of samples from -1 to 1."""

import io
import math
import random
import wave

RATE = 22050
NOISE = random.Random(1).choices((-1, -0.4, 0.4, 1), k=8192)
# Each takes the phase in cycles.
WAVES = {
    "square": lambda phase: 0.6 if phase % 1 < 0.5 else -0.6,
    "pulse": lambda phase: 0.75 if phase % 1 < 0.25 else -0.25,
    "triangle": lambda phase: abs(phase % 1 * 4 - 2) - 1,
    "bell": lambda phase: 0.8 * math.sin(phase * math.tau) + 0.2 * math.sin(phase * math.tau * 4),
    "noise": lambda phase: NOISE[int(phase) % len(NOISE)],
}


def semitone(note):
    """The MIDI number of a note such as "C4", "F#5" or "Bb3"."""
    return "C.D.EF.G.A.B".index(note[0]) + {"#": 1, "b": -1}.get(note[1], 0) + 12 * (int(note[-1]) + 1)


def hertz(number):
    return 440 * 2 ** ((number - 69) / 12)


def tone(shape, seconds, start, end=None, volume=0.5, decay=1.0, vibrato=0.0):
    """Slides from `start` to `end` Hz; the larger `decay`, the sooner it dies away."""
    count, phase, samples, wave_at = int(seconds * RATE), 0.0, [], WAVES[shape]
    for index in range(count):
        along = index / count
        wobble = 1 + vibrato * min(1, index / 5000) * math.sin(index / RATE * math.tau * 6)
        phase += start * ((end or start) / start) ** along * wobble / RATE
        samples.append(wave_at(phase) * volume * min(1, index / 40) * (1 - along) ** decay)
    return samples


def add(track, sound, at=0):
    """Mixes `sound` into `track` from sample `at`. What overhangs wraps round, so that a loop has no seam."""
    for index, sample in enumerate(sound, at):
        track[index % len(track)] += sample


def together(*sounds):
    track = [0.0] * max(map(len, sounds))
    for sound in sounds:
        add(track, sound)
    return track


def jingle(shape, seconds, notes, volume=0.45):
    """Notes one after another; the last rings on."""
    *first, last = (hertz(semitone(note)) for note in notes.split())
    lead_in = [sample for pitch in first for sample in tone(shape, seconds, pitch, volume=volume, decay=0.3)]
    return lead_in + tone(shape, seconds * 3.5, last, volume=volume)


def wav(samples):
    """16-bit mono."""
    file = io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, RATE, 0, "NONE", ""))
        levels = (round(max(-1, min(1, sample)) * 32767) for sample in samples)
        out.writeframes(b"".join(level.to_bytes(2, "little", signed=True) for level in levels))
    return file.getvalue()
