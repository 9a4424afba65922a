"""A hexagonal tracker, helices through it, and the Triplet Finder's axial steps by brute force."""

import itertools

import numpy as np

PITCH, RADIUS, LEAN, TICKS_PER_NS = 1.01, 0.5, np.tan(np.radians(3)), 32
PT_PER_CM = 0.00299792458  # at 1 T
DRIFT = [0, 400]  # ns, and ns for each cm
PIVOT_ROWS = [1, 6, 17]


def make_tubes():
    """Eight axial rows, four stereo double rows and eight axial rows; ids are places + 1."""
    tubes = []
    for row, sector in itertools.product(range(24), range(6)):
        lean = LEAN * (-1) ** (row // 2) if 8 <= row < 16 else 0
        distance = (19.2 + row) * PITCH * np.sqrt(0.75) + 0.2 * np.clip(row // 2 - 3, 0, 5)
        normal = np.exp(1j * np.pi / 3 * sector)
        tilt, edge = 1j * lean * normal, PITCH * (18 + row) / 2
        direction = np.array([tilt.real, tilt.imag, 1]) / np.hypot(1, lean)
        for along in np.linspace(-edge, edge, 19 + row):
            # Stereo tubes end at the edges of their sector.
            ends = np.clip((np.array([-edge, edge]) - along) / lean if lean else [-40, 40], -40, 40)
            z, half_length = ends.mean(), np.ptp(ends) / 2
            centre = (distance + 1j * along) * normal + tilt * z
            place = centre.real, centre.imag, z
            tubes.append((len(tubes) + 1, *place, *direction, half_length, row, sector))
    names = "tube_id x y z dx dy dz half_length row sector".split()
    return np.array(tubes, dtype=[(name, float) for name in names])


TUBES = make_tubes()
TILTS = (TUBES["dx"] + 1j * TUBES["dy"]) / TUBES["dz"]
WIRES = TUBES["x"] + 1j * TUBES["y"] - TILTS * TUBES["z"]


def fire(curvature, azimuth, slope):
    """The tubes that the first half turn of a helix passes, and its delay in each."""
    path = np.linspace(15, min(70, np.pi / abs(curvature)), 1100)
    points = np.exp(1j * azimuth) * (np.exp(1j * curvature * path) - 1) / (1j * curvature)
    near = np.flatnonzero(abs(WIRES[:, None] - points[::30]).min(axis=1) < 4)
    gaps = abs(WIRES[near, None] + TILTS[near, None] * slope * path - points)
    gap, at = gaps.min(axis=1), path[gaps.argmin(axis=1)]
    fired = (gap < RADIUS) & (abs(slope * at - TUBES["z"][near]) < TUBES["half_length"][near])
    return near[fired], (at / 30 + DRIFT[1] * gap)[fired]


def make_stream(particles, starts, noise=0, seed=0):
    """Tubes from 0, times and particles (-1 for noise), in order of time."""
    random = np.random.default_rng(seed)
    hits = [(random.integers(len(TUBES), size=noise), random.uniform(0, max(starts), noise))]
    hits += [(t, start + d) for (t, d), start in zip(itertools.starmap(fire, particles), starts)]
    tube, time = map(np.concatenate, zip(*hits))
    particle = np.repeat(np.arange(-1, len(particles)), [len(t) for t, _ in hits])
    order = np.lexsort((tube, np.floor(time * TICKS_PER_NS)))
    return tube[order], time[order], particle[order]


def find_triplets(wire, row, tick, life):
    for hit in np.flatnonzero(np.isin(row, PIVOT_ROWS)):
        near = np.flatnonzero((abs(wire - wire[hit]) < 1.5) & (abs(tick - tick[hit]) <= life))
        early, late = tick[near] <= tick[near[0]] + life, tick[near] >= tick[near[-1]] - life
        near = near[early if early.sum() > late.sum() else late]
        if len(near) >= 3:
            yield PIVOT_ROWS.index(row[hit]), wire[near].mean(), tick[near[0]], tick[near[-1]]


def find_candidates(wire, row, tick, life):
    """Each with its merit and its hits."""
    for pair in itertools.combinations(find_triplets(wire, row, tick, life), 2):
        (inner, p, *one), (outer, q, *other) = sorted(pair, key=lambda triplet: triplet[0])
        first, last = min(one + other), max(one + other)
        if inner == outer or last - first > life:
            continue
        if abs(np.angle(q / p, deg=True)) > {(0, 1): 20, (0, 2): 60, (1, 2): 35}[inner, outer]:
            continue
        area = (p.conjugate() * q).imag or 1e-6
        centre = 1j * (abs(q) ** 2 * p - abs(p) ** 2 * q) / (2 * area)
        radius, miss = abs(centre), abs(wire - centre) - abs(centre)
        is_ahead = np.sign(area) * (wire.conjugate() * centre).imag >= 0
        hits = (abs(miss) <= 0.6) & is_ahead & (tick >= last - life) & (tick <= first + life)
        if hits.sum() >= (7 if radius > 50 else 8 if radius > 25 else 16):
            yield (1 - (miss[hits] / 0.6) ** 2 / 2).sum(), frozenset(np.flatnonzero(hits))


def find_axial_tracks(tube, time, lifetime, own_hits):
    """The set of the tracks' sets of axial hits, with no bunches and no index."""
    wire = np.where(TILTS[tube] == 0, WIRES[tube], np.nan)
    tick = np.floor(time * TICKS_PER_NS)
    found = find_candidates(wire, TUBES["row"][tube], tick, lifetime * TICKS_PER_NS)
    ranked = [hits for _, hits in sorted(found, key=lambda candidate: -candidate[0])]
    return {
        hits
        for k, hits in enumerate(ranked)
        if all(2 * len(hits & better) <= len(hits) for better in ranked[:k])
        and len(hits.difference(*ranked[:k])) >= own_hits
    }
