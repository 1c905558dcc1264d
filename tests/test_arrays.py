"""Plain NumPy stands in for what a browser does not get, OpenCV and numpy.ma, and must agree with them."""

import cv2
import numpy as np
import pytest

from patchlens.vision.arrays import median, regions
from patchlens.vision.picture import corners, onto


@pytest.mark.parametrize("axis", [0, 1])
def test_the_median_is_numpys(axis):
    values = np.random.default_rng(0).integers(100, 256, (6, 7), np.uint8)
    assert (median(values, axis) == np.median(values, axis)).all()


@pytest.mark.parametrize("density", [0, 0.3, 0.6, 1])
def test_regions_are_opencvs_components(density):
    for mask in np.random.default_rng(1).random((30, 17, 23)) < density:
        ours, theirs = regions(mask), cv2.connectedComponents(mask.astype(np.uint8), connectivity=4)[1]
        assert ((ours > 0) == mask).all()
        assert len(set(zip(ours.flat, theirs.flat, strict=True))) == len(set(ours.flat)) == len(set(theirs.flat))


def test_a_perspective_is_opencvs():
    outline = np.float32([(12, 20), (310, 5), (280, 260), (30, 300)])
    ours = onto(outline)
    assert ours / ours[2, 2] == pytest.approx(cv2.getPerspectiveTransform(np.float32(corners(1, 1)), outline))
