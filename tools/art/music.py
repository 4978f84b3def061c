"""The music: a written melody over a bass, arpeggio and drums that follow its chords.

A bar is a chord, a colon and eight eighth notes, where "-" holds the last note and "." rests.
"""

from typing import NamedTuple

from synth import RATE, add, hertz, semitone, together, tone


class Song(NamedTuple):
    tempo: int  # beats a minute
    lead: str  # a wave
    bass: str  # for each eighth: the chord's root (1), fifth (5), octave (8) or a rest
    drums: str  # for each eighth: kick, snare, hat or a rest
    bars: str


SONGS = {
    "title": Song(96, "bell", "1..5..8.", "..h...h.", """
        F: A4 - C5 F5 - - E5 F5 | C: G5 - - E5 C5 - - . |
        Dm: D5 - F5 A5 - - G5 F5 | Bb: D5 - - - - - . . |
        F: A4 - C5 F5 - - G5 A5 | Gm: Bb5 - A5 G5 - - D5 F5 |
        C: E5 - G5 - C5 - D5 E5 | F: F5 - - - - - . ."""),
    "cove": Song(138, "pulse", "1..5.18.", "k.hsk.sh", """
        C: E5 . G5 E5 . C5 D5 E5 | F: F5 - A5 F5 . C5 - . |
        G: D5 . G5 D5 . B4 C5 D5 | C: E5 - C5 G4 - - . . |
        C: E5 . G5 E5 . C5 E5 G5 | F: A5 - C6 A5 . F5 G5 A5 |
        G: G5 . F5 D5 . B4 - D5 | C: C5 - - - . . C5 B4 |
        Am: A4 - C5 E5 - A5 - G5 | Em: G5 - E5 B4 - - . . |
        F: A4 - C5 F5 - A5 - G5 | C: G5 - E5 C5 - - . E5 |
        Dm: F5 . F5 E5 . D5 - A5 | Am: E5 . E5 D5 . C5 - . |
        F: A4 C5 F5 A5 - G5 F5 - | G: G5 - - D5 - B4 C5 D5"""),
    "grotto": Song(92, "bell", "1.....5.", "k.....h.", """
        Em: B4 - - E5 G5 - F#5 - | C: E5 - - - - - G4 A4 |
        G: B4 - - D5 G5 - A5 - | D: F#5 - - - - - . . |
        Em: B5 - - G5 E5 - F#5 G5 | Am: A5 - - E5 C5 - - D5 |
        C: E5 - G5 - E5 - C5 - | B: B4 - - - D#5 - F#5 - |
        Am: E5 - - - A5 - B5 C6 | Em: B5 - - - G5 - E5 - |
        C: G5 - E5 - C5 - E5 - | B: D#5 - - - - - . ."""),
    "keep": Song(126, "square", "1.181.58", "k.s.kks.", """
        Dm: D5 - - A4 D5 E5 F5 - | Gm: G5 - F5 E5 D5 - Bb4 - |
        A: A4 - C#5 E5 G5 - F5 E5 | Dm: F5 - D5 - - - . . |
        Bb: F5 - - D5 F5 G5 Bb5 - | F: A5 - G5 F5 C5 - F5 - |
        Gm: G5 - Bb5 - D5 - G5 F5 | A: E5 - - - C#5 - A4 - |
        Gm: Bb4 D5 G5 D5 Bb5 - A5 G5 | Dm: A4 D5 F5 D5 A5 - G5 F5 |
        Bb: D5 - F5 - Bb5 - A5 G5 | A: A5 - E5 - C#5 - E5 -"""),
    "works": Song(132, "pulse", "11.811.5", "khshkksh", """
        Am: A4 . A4 C5 . E5 D5 C5 | Am: A4 . E5 . G5 E5 - . |
        F: F4 . A4 C5 . F5 E5 C5 | G: D5 . B4 . G4 B4 D5 . |
        Am: A5 . A5 G5 . E5 G5 A5 | C: C6 . G5 . E5 G5 - . |
        Dm: F5 . F5 E5 . D5 F5 A5 | E: G#5 - E5 - B4 - . . |
        F: C5 - - F5 - - A5 - | G: D5 - - G5 - - B5 - |
        Am: C6 B5 A5 E5 . A5 E5 C5 | E: B4 . E5 . G#4 . B4 ."""),
    "cliffs": Song(152, "square", "1.1815.8", "khshkhsh", """
        D: A4 D5 F#5 A5 - - F#5 A5 | G: B5 - - A5 G5 - D5 - |
        Bm: F#5 - - D5 B4 - D5 F#5 | A: E5 - - - - - . . |
        D: A4 D5 F#5 A5 - - B5 C#6 | G: D6 - - B5 G5 - A5 B5 |
        A: A5 - E5 - C#5 - E5 - | D: D5 - - - - - . . |
        Em: G5 - - E5 - - B5 - | A: A5 - - E5 - - G5 - |
        D: F#5 - A5 - D6 - C#6 - | Bm: B5 - - - F#5 - - . |
        G: G5 - B5 - D6 - B5 - | Em: E5 - G5 - B5 - G5 - |
        A: A5 - - G5 - - F#5 - | A: E5 - - - C#5 - B4 -"""),
    "boss": Song(168, "pulse", "11811858", "kkshkksh", """
        Cm: C5 . C5 Eb5 . G5 F#5 G5 | Cm: C6 - G5 - Eb5 F5 G5 . |
        Ab: Ab4 . C5 Eb5 . Ab5 G5 Ab5 | G: B5 - G5 - D5 Eb5 F5 D5 |
        Cm: Eb5 . Eb5 G5 . C6 B5 C6 | Fm: Ab5 - F5 - C5 - F5 G5 |
        Ab: Ab5 G5 F5 Eb5 Ab5 G5 F5 Eb5 | G: D5 - G5 - B5 - . . |
        Fm: F5 - - Ab5 - - C6 - | Cm: Eb5 - - G5 - - C6 - |
        Db: Db6 - Ab5 - F5 - Db5 - | G: D5 . D5 . G4 . B4 ."""),
}  # fmt: skip

DRUMS = {
    "k": tone("triangle", 0.11, 150, 40, 0.3),
    "s": together(tone("noise", 0.1, 7000, volume=0.1, decay=2), tone("triangle", 0.05, 220, 140, 0.1)),
    "h": tone("noise", 0.03, 20000, volume=0.04),
    ".": [],
}


def render(song):
    bars = [bar.split() for bar in song.bars.split("|")]
    eighth = round(RATE * 30 / song.tempo)  # samples
    seconds, track = eighth / RATE, [0.0] * (eighth * 8 * len(bars))

    for index, (chord, *notes) in enumerate(bars):
        assert len(notes) == 8, f"the bar {chord} {notes} is not eight notes long"
        root = 40 + (semitone(chord.rstrip("m:") + "2") - 40) % 12
        arpeggio = (0, 7, 12, 15 if "m" in chord else 16)
        for step, note in enumerate(notes):
            at = (index * 8 + step) * eighth
            add(track, DRUMS[song.drums[step]], at)
            add(track, tone("triangle", seconds, hertz(root + 12 + arpeggio[step % 4]), volume=0.09), at)
            if song.bass[step] != ".":
                pitch = hertz(root + {"1": 0, "5": 7, "8": 12}[song.bass[step]])
                add(track, tone("triangle", seconds * 1.2, pitch, volume=0.24, decay=0.4), at)
            if note not in "-.":
                length = 1 + next(held for held, later in enumerate([*notes[step + 1 :], "."]) if later != "-")
                voice = tone(song.lead, seconds * length, hertz(semitone(note)), volume=0.17, decay=0.5, vibrato=0.007)
                add(track, voice, at)
                add(track, [sample * 0.25 for sample in voice], at + eighth * 3 // 2)  # an echo
    return track
