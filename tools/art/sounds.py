"""The sound effects."""

from synth import jingle, together, tone


def effects():
    return {
        "jump": tone("pulse", 0.13, 260, 620, 0.35),
        "land": tone("noise", 0.05, 1400, 500, 0.16),
        "roll": together(tone("noise", 0.18, 1200, 5000, 0.14), tone("triangle", 0.18, 150, 420, 0.4)),
        "splash": together(tone("noise", 0.3, 7000, 1500, 0.22, 2), tone("bell", 0.12, 300, 900, 0.25)),
        "whip": tone("noise", 0.11, 16000, 4000, 0.35, 2.5),
        "throw": tone("noise", 0.15, 2000, 8000, 0.2),
        "hit": together(tone("noise", 0.1, 5000, 900, 0.3), tone("square", 0.1, 330, 110, 0.35)),
        "stomp": tone("triangle", 0.06, 420, 160, 0.7, 0.3) + tone("triangle", 0.1, 220, 660, 0.6),
        "ping": together(tone("bell", 0.2, 1760, volume=0.3, decay=3), tone("bell", 0.14, 2490, volume=0.18, decay=3)),
        "kick": tone("square", 0.08, 520, 170, 0.4),
        "bump": tone("triangle", 0.1, 190, 80, 0.8),
        "break": together(tone("noise", 0.24, 3200, 500, 0.4, 1.6), tone("triangle", 0.1, 160, 60, 0.5)),
        "blast": together(tone("noise", 0.6, 2400, 160, 0.55, 1.8), tone("triangle", 0.35, 120, 30, 0.45)),
        "slam": together(tone("noise", 0.25, 900, 150, 0.4, 2), tone("triangle", 0.22, 100, 35, 0.6)),
        "hurt": tone("square", 0.26, 560, 110, 0.45, vibrato=0.2),
        "defeat": jingle("pulse", 0.1, "E5 C5 A4 F#4 D#4 C4"),
        "coin": jingle("pulse", 0.045, "A5 C#6 A6", 0.25),
        "heart": jingle("triangle", 0.06, "F5 A5 C6 F6"),
        "gem": jingle("bell", 0.08, "D5 A5 D6 F#6 E6 A6 D7"),
        "power_up": jingle("pulse", 0.05, "D4 A4 F#4 D5 A4 F#5 D5 A5 D6", 0.35),
        "checkpoint": jingle("bell", 0.08, "G5 D6 B5 G6"),
        "launch": together(tone("pulse", 0.25, 220, 1500, 0.3), tone("noise", 0.25, 3000, 12000, 0.12)),
        "gate": tone("noise", 0.05, 700, volume=0.3) * 7,
        "clear": jingle("square", 0.1, "G4 C5 E5 D5 F5 A5 G5 B5 C6", 0.35),
        "select": tone("pulse", 0.05, 880, volume=0.25),
    }
