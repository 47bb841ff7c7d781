"""What the judge's four measures count for, and the score that a burst must pass.

The measures are loudness, brightness at first, brightness after, and how much of the sound lasts.
`python -m tools.tuning FOLDER --write` makes the numbers. Rewrite this note if you make them from other recordings.

They were fitted to 17 bursts and 167 other sounds, from ESC-50 (CC BY-NC 3.0) and from public repositories.
The bursts, and some of the others, are model-labelled. Many are for non-commercial use, or state no licence.
They are microphone recordings, played at assumed loudnesses through a model of the sensor. No piezo was measured.
docs/hearing.md has the credits and the limits.
"""

_FOR_LOUDNESS = 64
_FOR_BRIGHT_AT_FIRST = -6
_FOR_BRIGHT_AFTER = -3
_FOR_LASTING = 1
WEIGHTS = (_FOR_LOUDNESS, _FOR_BRIGHT_AT_FIRST, _FOR_BRIGHT_AFTER, _FOR_LASTING)
MARGIN = 1456
