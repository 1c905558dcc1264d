"""Every kind of image file gives the same board, or a clear error."""

from random import Random

import numpy as np
import pytest
from PIL import Image

import patchlens
from patchlens import InputError
from patchlens.sources import is_image
from tests.helpers import ROOT, opened, sample, saved

NAME = "sashikaku-light"


def rotated(image):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(image.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif)


def ink_on_glass(image, ink):
    glass = Image.new("RGBA", image.size, ink)
    glass.putalpha(image.convert("L").point(lambda level: 255 - level))
    return saved(glass)


def deep(image):
    return Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 257)


FILES = {
    **{kind: lambda image, kind=kind: saved(image, kind) for kind in ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")},
    "HEIC": lambda _: (ROOT / "tests" / f"{NAME}.heic").read_bytes(),
    "CMYK": lambda image: saved(image.convert("CMYK"), "JPEG"),
    "16-bit PNG": lambda image: saved(deep(image)),
    "16-bit TIFF": lambda image: saved(deep(image), "TIFF"),
    "EXIF rotation": rotated,
    "dark ink on glass": lambda image: ink_on_glass(image, "black"),
    "pale ink on glass": lambda image: ink_on_glass(image, "white"),
    "48 megapixels": lambda image: saved(image.resize((5400, 8900)), "JPEG"),
}


@pytest.mark.parametrize("kind", FILES)
def test_each_kind_of_file(kind):
    data = FILES[kind](opened(NAME))
    assert is_image(data)
    result = patchlens.solve_screenshot(data)
    assert (result.puzzle, result.confident) == (sample(NAME)[1], True)


def test_a_path_with_spaces_accents_and_a_wrong_extension(tmp_path):
    (path := tmp_path / "capture d'écran.txt").write_bytes(sample(NAME)[0].read_bytes())
    assert patchlens.solve_screenshot(path).puzzle == sample(NAME)[1]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"4 .\n. .", "bad-image"),
        (sample(NAME)[0].read_bytes()[:5000], "bad-image"),
        (saved(Image.new("RGB", (1, 1))), "no-grid"),
        (saved(Image.new("RGB", (9000, 3))), "no-grid"),
        (42, "bad-option"),
    ],
    ids=["empty", "text", "cut off", "one pixel", "sliver", "no image at all"],
)
def test_an_unusable_image_gets_its_reason(data, reason):
    with pytest.raises(InputError) as caught:
        patchlens.solve_screenshot(data)
    assert caught.value.reason == reason


@pytest.mark.filterwarnings("ignore")
def test_mutated_images_give_a_result_or_a_clear_error():
    rng, small, outcomes = Random(0), opened(NAME).reduce(4), set()
    seeds = [FILES[kind](small) for kind in ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "HEIC")]
    for _ in range(100):
        data = bytearray(rng.choice(seeds))
        for _ in range(rng.randint(1, 5)):
            data[rng.randrange(rng.choice((60, len(data))))] = rng.randrange(256)
        try:
            outcomes.add(patchlens.solve_screenshot(data, ocr="builtin").status)
        except InputError as error:
            outcomes.add(error.reason)
    assert {"unique", "bad-image"} <= outcomes


@pytest.mark.parametrize("size", [(1, 1), (1, 40), (30, 30)])
def test_a_size_that_the_picture_does_not_have_gives_no_answer(size):
    with pytest.raises(InputError):
        patchlens.solve_screenshot(saved(Image.new("RGB", (200, 300), "orange")), size=size)
