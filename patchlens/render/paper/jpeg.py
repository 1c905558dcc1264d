"""A JPEG as an object of a PDF, which holds it as it is. The device has no library that could open it."""

import base64
import io
import struct
from typing import IO

import pydyf

from patchlens.inputs.headers import jpeg_shape
from patchlens.solver.errors import InputError
from patchlens.words.messages import say

SPACES = {1: "/DeviceGray", 3: "/DeviceRGB"}


class Jpeg(pydyf.Object):  # type: ignore[misc]
    def __init__(self, address: str, store: IO[bytes]) -> None:
        """From a data: address. Its bytes wait at the end of `store` until the PDF is written."""
        super().__init__()
        try:
            data = base64.b64decode(address.removeprefix("data:image/jpeg;base64,"))
            self.height, self.width, channels = jpeg_shape(data)
            self._space = SPACES[channels if self.height * self.width else 0]
        except (ValueError, LookupError, struct.error):
            raise InputError("bad-image", say("sheet.damaged-photo")) from None
        self._store, self._start, self._length = store, store.seek(0, io.SEEK_END), store.write(data)

    @property
    def data(self) -> bytes:
        self._store.seek(self._start)
        kind = {"Type": "/XObject", "Subtype": "/Image", "Filter": "/DCTDecode", "BitsPerComponent": 8}
        sizes = {"Width": self.width, "Height": self.height, "ColorSpace": self._space}
        return bytes(pydyf.Stream([self._store.read(self._length)], kind | sizes).data)
