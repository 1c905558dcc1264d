"""A clean screenshot does none of the work that only a doubtful one needs."""

import pytest

import patchlens
from patchlens.reader import costs, poses
from patchlens.vision.evidence import Pose
from tests.helpers import sample


@pytest.mark.parametrize("name", ["patches-light", "shikaku-dark"])
def test_each_frame_is_costed_once_and_none_with_a_moved_edge(monkeypatch, name):
    costed, of_pose = [], costs.of_pose
    monkeypatch.setattr(
        costs, "of_pose", lambda evidence, pose: costed.append((evidence, pose)) or of_pose(evidence, pose)
    )
    assert patchlens.solve_screenshot(sample(name)[0]).confident
    assert len(set(costed)) == len(costed)
    assert {pose.moves for _, pose in costed} == {Pose().moves}

    evidence = costed[0][0]
    for pose in (Pose(), Pose(moves=(0, -1, 0, 0))):
        others = [of_pose(evidence, other) for other in poses.other_extents(evidence, pose)]
        assert costs.least_of_other_extents(evidence, pose) <= min(others)
