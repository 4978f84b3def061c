"""The sound effects and the songs, in the notation of tools/art/music.py."""

from music import Song
from synth import jingle, together, tone

SONGS = {
    "hearth": Song(80, "bell", "1...5...", "........", """
        G: D5 - - B4 G5 - F#5 - | Em: E5 - - - B4 - . . | C: C5 - E5 - A5 - G5 E5 | D: F#5 - - - D5 - . . |
        G: B5 - - A5 G5 - D5 - | C: E5 - G5 - C6 - B5 - | D: A5 - F#5 - D5 - E5 F#5 | G: G5 - - - - - . ."""),
    "deep": Song(76, "bell", "1......5", "k.......", """
        Bm: F#5 - - - . . D5 C#5 | G: B4 - - - - - . . | Em: G5 - - - . . E5 B4 | F#: C#5 - - - - - . . |
        Bm: D5 - F#5 - B5 - - A5 | G: G5 - - D5 - - . . | Em: E5 - - G5 - - B4 - | F#: A#4 - - - - - . ."""),
    "heights": Song(108, "triangle", "1..1..5.", "k..h..h.", """
        Gm: G5 - D5 - Bb5 - A5 G5 | Eb: G5 - - Eb5 - - Bb4 - | Cm: C5 - Eb5 - G5 - C6 Bb5 | D: A5 - - - F#5 - . . |
        Gm: D6 - Bb5 - G5 - A5 Bb5 | F: C6 - - A5 - - F5 - | Eb: Eb5 - G5 - Bb5 - A5 G5 | D: D5 - - - - - . ."""),
    "moth": Song(156, "square", "1.11.158", "k.skk.sh", """
        Em: E5 B4 E5 G5 F#5 - E5 . | F: F5 C5 F5 A5 G5 - F5 . | Em: G5 E5 G5 B5 A5 G5 F#5 E5 | B: D#5 - F#5 - B4 - . . |
        Am: C6 - A5 E5 C6 - B5 A5 | Em: B5 - G5 E5 B5 - A5 G5 | F: A5 F5 C5 F5 A5 - C6 - | B: B5 - - F#5 D#5 - B4 ."""),
}  # fmt: skip


def effects():
    return {
        "jump": tone("triangle", 0.11, 300, 640, 0.5),
        "land": tone("noise", 0.04, 1000, 400, 0.13),
        "dash": together(tone("noise", 0.22, 9000, 1500, 0.28, 1.5), tone("triangle", 0.15, 180, 520, 0.3)),
        "flip": tone("bell", 0.09, 700, 260, 0.35, 0.3) + tone("bell", 0.16, 260, 1100, 0.35),
        "lift": tone("bell", 0.1, 520, 880, 0.35),
        "hit": together(tone("noise", 0.16, 4200, 600, 0.35, 2), tone("square", 0.12, 260, 70, 0.35)),
        "hurt": together(tone("pulse", 0.28, 480, 90, 0.4), tone("noise", 0.2, 9000, 3000, 0.15)),
        "gate": together(tone("noise", 0.8, 420, 260, 0.3, 0.5), tone("triangle", 0.8, 58, 46, 0.4, 0.5)),
        "screech": together(tone("pulse", 0.6, 1300, 620, 0.2, vibrato=0.15), tone("noise", 0.6, 5000, 900, 0.15)),
        "shrine": jingle("bell", 0.09, "B4 F#5 B5 D#6"),
        "relic": jingle("bell", 0.1, "G4 D5 G5 B5 A5 D6 G6"),
        "blip": tone("triangle", 0.04, 620, volume=0.25),
    }
