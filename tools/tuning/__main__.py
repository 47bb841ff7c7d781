"""Makes the detector's weights from a folder of recordings, and scores them on sources that were left out."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from firmware.input import burst_weights
from firmware.input.detector import DEFAULT_SENSITIVITY
from tools.errors import ToolError
from tools.tuning import recordings
from tools.tuning.fit import fit, fit_without_each_source
from tools.tuning.recordings import Clip
from tools.tuning.trials import SONG_S, Trial, play, play_songs, through
from tools.tuning.twin import Model

_SONG_DB = (118, 130, 140)
_WEIGHT_NAMES = ("_FOR_LOUDNESS", "_FOR_BRIGHT_AT_FIRST", "_FOR_BRIGHT_AFTER", "_FOR_LASTING")
_HEADINGS = "| | quiet: found | false | party: found | false |\n| --- | --- | --- | --- | --- |"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.tuning", description=__doc__)
    parser.add_argument("folder", type=Path, help="recordings, and a manifest.csv that lists them")
    parser.add_argument("--draws", type=int, default=32, metavar="N", help="loudnesses for each sound in each scene")
    weights = parser.add_mutually_exclusive_group()
    weights.add_argument("--write", action="store_true", help="put the weights in firmware/input/burst_weights.py")
    weights.add_argument("--check", action="store_true", help="fit nothing, and score the firmware's own weights")
    parser.add_argument("--all", action="store_true", help="also score other sensors, other sensitivities and songs")
    args = parser.parse_args(argv)
    if args.draws < 1:
        parser.error("--draws must be 1 or more")
    try:
        clips = recordings.read_folder(args.folder)
        scenes = _both_scenes(clips, args.draws)
        models = _check(scenes) if args.check else _tune(scenes, args.write)
        if args.all:
            _score_the_rest(clips, args.draws, models)
    except (ToolError, OSError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 1
    return 0


def _check(scenes: list[list[Trial]]) -> dict[str, Model]:
    """Returns the model by which each source was scored, as `_tune` does."""
    models = {trial.source: Model(burst_weights.WEIGHTS, burst_weights.MARGIN) for trial in scenes[0]}
    print(_HEADINGS)
    _print_row("The firmware's weights", scenes, models)
    return models


def _tune(scenes: list[list[Trial]], write: bool) -> dict[str, Model]:
    quiet, party = scenes
    model = fit(quiet + party)
    print(_as_python(model))
    if write:
        path = Path(burst_weights.__file__)
        credit = path.read_text(encoding="utf-8").partition(f"\n{_WEIGHT_NAMES[0]} = ")[0]
        path.write_text(f"{credit}\n{_as_python(model)}", encoding="utf-8")
    left_out = fit_without_each_source(quiet + party)
    print(_HEADINGS)
    _print_row("Fitted to all sources, which flatters it", scenes, dict.fromkeys(left_out, model))
    _print_row("Each source left out in turn", scenes, left_out)
    return left_out


def _score_the_rest(clips: list[Clip], draws: int, models: dict[str, Model]) -> None:
    for sensitivity in (DEFAULT_SENSITIVITY - 1, DEFAULT_SENSITIVITY + 1):
        _print_row(f"At sensitivity {sensitivity}", _both_scenes(clips, draws, sensitivity), models)
    for name, response in (("amplifier", recordings.amplifier), ("disc and amplifier", recordings.disc_and_amplifier)):
        _print_row(f"Through the {name}", _both_scenes(through(clips, response), draws), models)
    for peak_db in _SONG_DB:
        pops = [len(models[song.source].bursts(song.onsets)) for song in play_songs(clips, peak_db)]
        if pops:
            seconds = len(pops) * SONG_S
            print(
                f"Music at {peak_db} dB: {sum(pops)} false in {seconds} s, or {sum(pops) * 3600 / seconds:.0f} an hour"
            )


def _both_scenes(clips: list[Clip], draws: int, sensitivity: int = DEFAULT_SENSITIVITY) -> list[list[Trial]]:
    return [list(play(clips, party, draws, sensitivity)) for party in (False, True)]


def _print_row(name: str, scenes: Sequence[list[Trial]], models: dict[str, Model]) -> None:
    cells = [name]
    for trials in scenes:
        found = [trial.is_right(models[trial.source]) for trial in trials if trial.burst_s is not None]
        false = [not trial.is_right(models[trial.source]) for trial in trials if trial.burst_s is None]
        cells += [f"{sum(found) / len(found):.1%}", f"{sum(false) / len(false):.2%}"]
    print(f"| {' | '.join(cells)} |", flush=True)


def _as_python(model: Model) -> str:
    weights = "".join(f"{name} = {weight}\n" for name, weight in zip(_WEIGHT_NAMES, model.weights, strict=True))
    return f"{weights}WEIGHTS = ({', '.join(_WEIGHT_NAMES)})\nMARGIN = {model.margin}\n"


if __name__ == "__main__":
    sys.exit(main())
