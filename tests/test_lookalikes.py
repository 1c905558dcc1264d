"""A file of a kind that is not read is named for what it is, with advice that fits."""

import gzip
import io
import zipfile

import pytest

import patchlens
from patchlens import InputError
from tests.test_classroom import ask


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


XLSX = zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""})
FILES = {
    "zip": (zipped({"a.png": "", "marks.xlsx": XLSX}), "is a zip archive; unpack it"),
    "empty zip": (zipped({}), "is a zip archive; unpack it"),
    "zip that is cut off": (XLSX[:40], "zip archive or an office file"),
    "gzip": (gzip.compress(b"4 .\n. .", mtime=0), "archive; unpack it"),
    "xlsx": (XLSX, "workbook; copy and paste the puzzle's cells, or save the sheet as CSV"),
    "ods": (zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), "workbook"),
    "xls": (b"\xd0\xcf\x11\xe0" + bytes(900) + "Workbook\0".encode("utf-16-le"), "workbook"),
    "docx": (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "document; save it as a PDF"),
    "bare JPEG XL": (b"\xff\x0a\xfa\x7f\x01", "JPEG XL image; save it as a PNG"),
    "boxed JPEG XL": (b"\0\0\0\x0cJXL \r\n\x87\n\0\0\0\x14ftypjxl ", "JPEG XL image; save it as a PNG"),
    "unknown": (b"\x01\x02\x03\x04", "a PDF"),
}


@pytest.mark.parametrize("kind", FILES)
def test_the_command_the_library_and_the_page_name_it(command, tmp_path, kind):
    data, words = FILES[kind]
    (path := tmp_path / "file").write_bytes(data)
    status, _, err = command("solve", path)
    assert (status, words in err, "screenshot" in err) == (2, True, False)
    assert words in ask("read", data)["error"]
    for function in (patchlens.solve_screenshot, patchlens.solve_all):
        with pytest.raises(InputError, match=words):
            function(path)


def test_a_jpeg_xl_in_a_folder_has_a_row(command, tmp_path):
    (tmp_path / "ann.jxl").write_bytes(FILES["bare JPEG XL"][0])
    assert "ann.jxl: This is a JPEG XL" in command("check", tmp_path)[1]
