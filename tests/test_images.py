"""Every kind of image file gives the same board, or a clear error."""

import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from random import Random

import numpy as np
import pillow_heif
import pytest
from PIL import Image

import patchlens
from patchlens import InputError
from patchlens.inputs import images as decoding
from patchlens.inputs.headers import declared_size, webp_size
from patchlens.inputs.image_memory import alone
from patchlens.inputs.sources import is_image
from tests.helpers import ROOT, needs_linux, opened, sample, saved

NAME = "sashikaku-light"


def rotated(image, kind="JPEG"):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(image.transpose(Image.Transpose.ROTATE_90), kind, exif=exif)


def ink_on_glass(image, ink, kind="PNG"):
    glass = Image.new("RGBA", image.size, ink)
    glass.putalpha(image.convert("L").point(lambda level: 255 - level))
    return saved(glass, kind)


def deep(image):
    return Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 257)


FILES = {
    **{kind: lambda image, kind=kind: saved(image, kind) for kind in ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")},
    "AVIF": lambda image: saved(image, "AVIF", speed=10),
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


SHRUNK = {kind: make for kind, make in FILES.items() if kind != "48 megapixels"} | {
    **{f"turned {kind}": lambda image, kind=kind: rotated(image, kind) for kind in ("PNG", "WEBP", "TIFF")},
    **{f"glass {kind}": lambda image, kind=kind: ink_on_glass(image, "white", kind) for kind in ("WEBP", "TIFF")},
    **{
        f"{mode} TIFF": lambda image, mode=mode: saved(image.convert(mode), "TIFF")
        for mode in ("1", "L", "LA", "P", "I", "F", "CMYK")
    },
    "TIFF with a private tag": lambda image: saved(image, "TIFF", tiffinfo={65001: "ours"}),
    "packed TIFF": lambda image: saved(image, "TIFF", compression="tiff_lzw", strip_size=2**30),
    "turned 16-bit TIFF": lambda image: rotated(deep(image), "TIFF"),
    "animated WEBP": lambda image: saved(image, "WEBP", save_all=True, append_images=[image.point(lambda _: 0)]),
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", SHRUNK)
def test_a_large_image_is_the_same_picture_only_smaller(monkeypatch, kind):
    data = SHRUNK[kind](opened(NAME).reduce(2))
    whole = Image.fromarray(decoding.decode(data).pixels)
    monkeypatch.setattr(decoding, "WORKING_PIXELS", whole.width * whole.height // 3)
    small = Image.fromarray(decoding.decode(data).pixels)
    assert small.size == pytest.approx((whole.width / 2, whole.height / 2), abs=1)
    one, other = (np.asarray(image.resize((20, 30), Image.Resampling.BOX), int) for image in (whole, small))
    assert np.abs(one - other).mean() < (16 if "CMYK" in kind else 4)
    with pytest.raises(InputError, match=r"cut off|not a whole"):
        decoding.decode(data[: len(data) // 3])


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "LA", "P", "1", "I;16"])
def test_a_large_image_keeps_each_thin_line(monkeypatch, mode):
    lines = np.full((300, 40), 255, np.uint8)
    lines[::25] = 0
    monkeypatch.setattr(decoding, "WORKING_PIXELS", lines.size // 3)
    small = decoding.decode(saved(Image.fromarray(lines).convert(mode))).pixels
    assert np.count_nonzero(small[:, 5, 0] < 200) == 12


@pytest.mark.parametrize(("mode", "settings"), [("RGB", {}), ("RGB", {"lossless": True}), ("RGBA", {})])
def test_each_kind_of_webp_header_gives_its_size(mode, settings):
    assert webp_size(saved(Image.new(mode, (16383, 259)), "WEBP", method=0, **settings)) == (16383, 259)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "WEBP"])
def test_the_size_is_known_without_an_image_library(kind):
    data = saved(Image.new("RGB", (300, 70)), kind)
    assert declared_size(data) == (300, 70)
    assert declared_size(b"\x89PNG and no more, nor any header") is None


def test_large_images_take_turns_and_others_pass(monkeypatch):
    monkeypatch.setattr(decoding, "LARGE_PIXELS", 100)
    small, large = (saved(Image.new("RGB", (side, side))) for side in (10, 11))

    def serve(data):
        with decoding.turn_for(data):
            return pool.submit(decoding.decode, data).result(30)

    with ThreadPoolExecutor(4) as pool:
        for turn, work in ((decoding.turn_for(large), serve), (alone(decoding._DECODING), decoding.decode)):
            with turn:
                waiting = pool.submit(work, large)
                assert pool.submit(work, small).result(30).width == 10
                assert not wait([waiting], 0.1).done
            assert waiting.result(30).width == 11


@pytest.mark.parametrize(
    ("mode", "settings", "named"),
    [
        ("CMYK", None, "CMYK colour the limit is 60"),
        ("RGB;16", {}, "more than 8 bits the limit is 60"),
        ("RGBA", {}, "transparency the limit is 60"),
        ("RGBA", {"chroma": 444}, "full colour resolution and transparency the limit is 30"),
        ("RGB", {}, None),
    ],
)
def test_a_costly_kind_has_a_lower_limit(monkeypatch, mode, settings, named):
    if settings is None:
        data = saved(Image.new(mode, (64, 64)), "JPEG")
    else:
        pillow_heif.encode(mode, (64, 64), bytes(64 * 64 * 6), packed := io.BytesIO(), **settings)
        data = packed.getvalue()
    assert decoding.decode(data).width == 64
    header = decoding._open(data)
    header._size = 10_000, 6_001
    monkeypatch.setattr(decoding, "_open", lambda _: header)
    if named:
        with pytest.raises(InputError, match=named):
            decoding.decode(data)
    else:
        assert decoding._pixel_count(data) == 60_010_000


CAPPED = """
import resource, sys
from patchlens import InputError
from patchlens.inputs.images import decode

data = sys.stdin.buffer.read()
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 40 * 2**20,) * 2)
try:
    decode(data)
except InputError as error:
    print(error.reason, error)
"""


@needs_linux
@pytest.mark.parametrize(("kind", "side"), [("PNG", 4000), ("WEBP", 3000), ("WEBP", 4500)])
def test_under_a_cap_the_message_says_that_memory_ran_out(kind, side):
    data = saved(Image.new("RGB", (side, side)), kind, method=0, compress_level=1)
    assert subprocess.check_output([sys.executable, "-c", CAPPED], input=data).startswith(b"too-large Memory ran out")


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
    seeds = [FILES[kind](small) for kind in ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIC")]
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
