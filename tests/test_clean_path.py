"""A clean screenshot does none of the work that only a doubtful one needs."""

import pytest

import patchlens
from patchlens.screenshot import costs, frames
from patchlens.vision.sight import Frame
from tests.helpers import sample


@pytest.mark.parametrize("name", ["patches-light", "shikaku-dark"])
def test_each_frame_is_costed_once_and_none_with_a_moved_edge(monkeypatch, name):
    costed, of_frame = [], costs.of_frame
    monkeypatch.setattr(costs, "of_frame", lambda sight, frame: costed.append((sight, frame)) or of_frame(sight, frame))
    assert patchlens.solve_screenshot(sample(name)[0]).confident
    assert len(set(costed)) == len(costed)
    assert {frame.moves for _, frame in costed} == {Frame().moves}

    sight = costed[0][0]
    for frame in (Frame(), Frame(moves=(0, -1, 0, 0))):
        others = [of_frame(sight, other) for other in frames.other_extents(sight, frame)]
        assert costs.least_of_other_extents(sight, frame) <= min(others)
