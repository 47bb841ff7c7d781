import numpy as np
import pytest
import soundfile

from firmware.input import burst_weights
from firmware.input.detector import RATE, Detector
from host_tests.firmware.test_detector import an_evening, hear
from host_tests.signals import adc, burst, drum_beat, hiss, mix, ringing
from tools.tuning.__main__ import main
from tools.tuning.fit import fit_without_each_source
from tools.tuning.recordings import read_folder
from tools.tuning.trials import play
from tools.tuning.twin import Model, onsets_in

HEADINGS = "file,label,kind,onset_s,source_repo\n"


@pytest.fixture
def folder(tmp_path):
    rows = []
    for seed, source in enumerate(("here", "there")):
        sounds = {"burst": burst(seed=seed), "clap": burst(seed=seed, fade=0.005), "knock": ringing(0.08, 300, 1500)}
        for kind, sound in sounds.items():
            soundfile.write(tmp_path / f"{source}-{kind}.wav", sound / 4096, RATE)
            rows.append(f"{source}-{kind}.wav,{'burst' if kind == 'burst' else 'other'},{kind},0,{source}\n")
    (tmp_path / "manifest.csv").write_text(HEADINGS + "".join(rows))
    return tmp_path


@pytest.mark.parametrize("sensitivity", [3, 5, 8])
def test_the_twin_reports_just_what_the_firmware_does(sensitivity):
    near_the_bar = {0.1 + 0.17 * count: burst(60 * 1.3**count, count, fade=0.003) for count in range(22)}
    counts = adc(mix(hiss(4), near_the_bar)) + an_evening() + adc(drum_beat(1, 170, 1500))
    heard = hear(counts, Detector(sensitivity))
    onsets = onsets_in(np.array(counts, np.int32), sensitivity)
    assert Model(burst_weights.WEIGHTS, burst_weights.MARGIN).bursts(onsets) == heard
    assert 3 <= len(heard) < len(onsets)


def test_it_writes_weights_that_tell_bursts_from_claps_and_keeps_the_credit(folder, monkeypatch, capsys):
    weights = folder / "weights.py"
    weights.write_text('"""Credit."""\n\n_FOR_LOUDNESS = 0\nMARGIN = 0\n')
    monkeypatch.setattr(burst_weights, "__file__", str(weights))
    assert main([str(folder), "--draws", "6", "--write", "--all"]) == 0
    out = capsys.readouterr().out
    assert weights.read_text() == '"""Credit."""\n\n' + out.partition("\n\n")[0] + "\n"
    row = next(line for line in out.splitlines() if "left out" in line)
    found, false, *_ = (float(cell.strip(" %")) for cell in row.split("|")[2:-1])
    assert found > 75
    assert false < 10


def test_a_check_scores_the_firmwares_own_weights_and_fits_none(folder, monkeypatch, capsys):
    monkeypatch.setattr(burst_weights, "MARGIN", 10**6)
    assert main([str(folder), "--draws", "2", "--check"]) == 0
    assert capsys.readouterr().out.splitlines()[2:] == ["| The firmware's weights | 0.0% | 0.00% | 0.0% | 0.00% |"]


def test_a_source_has_no_say_in_the_weights_that_score_it(folder):
    trials = list(play(read_folder(folder), party=False, draws=8))
    models = fit_without_each_source(trials)
    fewer = fit_without_each_source(
        [trial for at, trial in enumerate(trials) if trial.source == "there" or at % 2 == 0]
    )
    assert fewer["here"] == models["here"]
    assert fewer["there"] != models["there"]


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [
        ("file\nhere-clap.wav\n", "no column 'label'"),
        (HEADINGS + "here-clap.wav,other,kazoo,,here\n", "line 2: the kind 'kazoo'"),
        (HEADINGS + "lost.wav,other,clap,,here\n", "lost.wav"),
        (HEADINGS + "here-burst.wav,burst,,0,here\n", "bursts from two sources"),
    ],
)
def test_a_bad_manifest_is_refused_with_its_cause(folder, capsys, manifest, cause):
    (folder / "manifest.csv").write_text(manifest)
    assert main([str(folder)]) == 1
    assert cause in capsys.readouterr().err
