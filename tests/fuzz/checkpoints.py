"""Restarts from damaged checkpoints: `checkpoints.py YOKE FOLDER FIRST_SEED LAST_SEED [bare]`.

`bare` erases the file's digest, so that the damage reaches HDF5 and the plugins.
"""

import json
import random
import shutil
import sys

import h5py
import numpy as np
import test_plugins as plugins
import test_styles as styles
from resuming import read_output
from trials import Trials

RUN = ["--device", "cpu", "-o", "out.h5"]


def jobs(trials):
    """Prepares one after the other in the working folder, and gives its name and its words."""
    writer = plugins.Jobs()
    writer.folder = trials.work
    watchers = [{"use": "msd", "every": 4}, plugins.histogram("md/velocity", every=6)]
    for name in "AVERAGES", "FORCES", "SHAKE":
        trials.begin({"in.x": getattr(styles, name).replace("run 20", "run 8")})
        yield name, writer.job({"use": "md", "script": "in.x", "each": watchers}), 11
    trials.begin({})
    track = {**plugins.TRACK, "each": [plugins.QUALITY, plugins.histogram("track/pt")]}
    sim = {**plugins.SIM, "collisions": 80, "each": [track]}
    yield "track", writer.job(sim, plugins.histogram("track/chi2")), 3
    trials.begin({})
    writer.write_decays()
    batch = {**plugins.BATCH, "data": "decays.h5"}
    yield "fit", writer.job(batch, plugins.histogram("fit/minimum")), 3
    trials.begin({})
    yield "musr", writer.write_series()[:3], 2


def damage_bytes(path, rng):
    data = bytearray(path.read_bytes())
    if rng.random() < 0.05:
        path.write_bytes(data[: rng.randrange(len(data))])
        return "cut"
    # Most of a small file is padding.
    places = rng.choices(np.flatnonzero(data).tolist(), k=rng.choice([1, 4]))
    for place in places:
        data[place] ^= 1 << rng.randrange(8)
    path.write_bytes(data)
    return f"bytes {places}"


def damage_dataset(path, rng):
    with h5py.File(path, "r+") as file:
        names = []
        file.visit(names.append)
        name = rng.choice([name for name in names if isinstance(file[name], h5py.Dataset)])
        old = file[name][()]
        del file[name]
        if isinstance(old, bytes):
            changes = {"value": old[: len(old) // 2], "type": [1], "shape": [old, old]}
        else:
            odd = old.copy()
            odd.flat[rng.randrange(old.size or 1) :] = np.array(rng.choice([0, -1, 10**9]))
            shape = rng.choice([old[:0], old[1:], np.concatenate([old, old]), old[:, None]])
            changes = {
                "value": odd,
                "type": rng.choice([np.zeros(old.shape, "i2"), "x"]),
                "shape": shape,
            }
        kind = rng.choice([*changes, "missing"])
        if kind in changes:
            file[name] = changes[kind]
    return f"{kind} of {name}"


def results(folder):
    found = {name: repr(value.tolist()) for name, value in read_output(folder / "out.h5").items()}
    return json.dumps(found), [path.read_bytes() for path in sorted(folder.glob("*.txt"))]


def main(program, folder, first, last, bare=False):
    trials = Trials(program, folder)
    sound, checkpoint = trials.folder / "sound", trials.work / "out.h5.checkpoint"
    for job, words, stop in jobs(trials):
        assert trials.run(*words, *RUN, "--stop-after", stop)[0] == 75
        if bare:
            checkpoint.write_bytes(bytes(512) + checkpoint.read_bytes()[512:])
        shutil.rmtree(sound, ignore_errors=True)
        shutil.copytree(trials.work, sound)
        assert trials.run(*words, *RUN, "--restart", "out.h5")[0] == 0
        expected = results(trials.work)
        for seed in range(int(first), int(last) + 1):
            rng = random.Random(f"{job} {seed}")
            shutil.rmtree(trials.work)
            shutil.copytree(sound, trials.work)
            what = rng.choice([damage_bytes, damage_dataset])(checkpoint, rng)
            status, messages, symptom = trials.run(*words, *RUN, "--restart", "out.h5")
            if not status and results(trials.work) != expected:
                symptom = "other results"
            trials.note(f"{job}-{seed}", status, messages, symptom and f"{what}: {symptom}")
    print(dict(trials.outcomes))


if __name__ == "__main__":
    main(*sys.argv[1:])
