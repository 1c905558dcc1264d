"""An animated image, as both decoders give it."""

from collections.abc import Callable, Container
from typing import NamedTuple

from patchlens.vision.picture import Picture


class Animation(NamedTuple):
    """Frames count from 0. Each may be asked for once, and going forwards is much quicker than going back."""

    length: int  # in frames; 2 stands for any number where only the first is at hand
    frame: Callable[[int], Picture]  # raises `InputError` for a damaged one
    at_hand: Container[int]  # the frames that can be asked for, of which the first is always one
    lack: str = ""  # why the others cannot, as a message that is a clause
