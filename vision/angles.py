"""The angle at which a page lies, from the directions of its edges."""

import math

import numpy as np

from patchlens.vision.picture import Picture, Pixels

SIDE = 120  # pixels: the picture is halved until its shorter side is under twice this
BINS = 30  # in a quarter turn
SEEN_ANYWAY = math.radians(7)  # the grid network takes a board that is turned by less as it lies
APART = math.radians(14)  # angles that are nearer to each other show the same boards
RIVAL = 0.55  # of the commonest direction's weight, from which another is tried too
RULED = 0.55  # of a row's edges, by which those three rows on differ, if lines run exactly along the rows


def likely_angles(picture: Picture) -> list[float]:
    """Clockwise, within an eighth of a turn, the likeliest first."""
    if min(picture.width, picture.height) < SIDE / 2:
        return [0]
    angles = _commonest(picture.halved(SIDE))
    if any(_alike(angle, math.pi / 4) for angle in angles):  # so do an upright grid's crossings look, when small
        finer = picture.halved(4 * SIDE)
        angles = [] if _ruled_upright(finer) else _commonest(finer)[:1]
    return list(dict.fromkeys([*angles, 0]))  # hatching may outweigh the lines of an upright board


def _ruled_upright(pixels: Pixels) -> bool:
    """Whether the edges gather in certain rows and columns. Those of a dotted line point every way, but do that."""
    grey = pixels[..., 1].astype(np.int16)
    edges = (np.abs(np.diff(level, axis=0)).sum(axis=1) for level in (grey, grey.T))
    return all(np.abs(rows[3:] - rows[:-3]).sum() > RULED * rows.sum() for rows in edges)


def _commonest(pixels: Pixels) -> list[float]:
    grey = pixels[..., 1].astype(np.int16)
    right, below = grey[:, 2:] - grey[:, :-2], grey[2:] - grey[:-2]
    across = 3 * (right[:-2] + right[2:]) + 10 * right[1:-1]  # Scharr's weights, which favour no direction
    down = 3 * (below[:, :-2] + below[:, 2:]) + 10 * below[:, 1:-1]
    strength = np.abs(across) + np.abs(down)
    edges = np.flatnonzero(strength > 2 * int(strength.mean()))
    turns = np.arctan2(down.take(edges), across.take(edges), dtype=np.float32) * (BINS / (math.pi / 2))
    counts = np.bincount(turns.round().astype(int) % BINS, np.sqrt(strength.take(edges)), BINS)
    counts = np.convolve(np.r_[counts[-2:], counts, counts[:2]] - counts.min(), (1, 2, 3, 2, 1), "valid")
    angles: list[float] = []
    for place in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= RIVAL * counts.max())].tolist():
        angle = math.remainder(place * math.pi / 2 / BINS, math.pi / 2)
        peak = counts[place] >= max(counts[place - 1], counts[(place + 1) % BINS])
        if peak and not any(_alike(angle, other) for other in angles):
            angles.append(angle if abs(angle) > SEEN_ANYWAY else 0)
    return angles[:2]


def _alike(angle: float, other: float) -> bool:
    return abs(math.remainder(angle - other, math.pi / 2)) < APART
