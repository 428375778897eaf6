import io
import struct
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from vision.picture import PictureError, encode, load
from vision.signatures import SIGNATURE_BYTES, picture_format

# Four flat quarters, so that lossy formats keep them and any turn or flip shows.
QUARTERS = np.array([[[200, 30, 30], [30, 200, 30]], [[30, 30, 200], [230, 230, 230]]], np.uint8)
PIXELS = QUARTERS.repeat(32, axis=0).repeat(48, axis=1)
FORMATS = ["PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "AVIF"]


def saved(image, file_format, **options):
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def assert_quarters(pixels):
    assert (pixels.shape, pixels.dtype) == (PIXELS.shape, np.uint8)
    np.testing.assert_allclose(pixels[16::32, 24::48], QUARTERS, atol=6)


@pytest.mark.parametrize(
    ("mode", "file_format"),
    [*(("RGB", name) for name in FORMATS), ("RGBA", "PNG"), ("RGBA", "WEBP"), ("CMYK", "JPEG")],
)
def test_formats_are_recognised_by_content(mode, file_format):
    data = saved(Image.fromarray(PIXELS).convert(mode), file_format)
    assert picture_format(data[:SIGNATURE_BYTES]) == file_format
    assert_quarters(load(data))


@pytest.mark.parametrize("file_format", FORMATS)
def test_what_is_encoded_loads_again(file_format):
    assert_quarters(load(encode(PIXELS, file_format)))


def test_a_format_that_cannot_hold_the_picture_says_so():
    with pytest.raises(PictureError, match="use PNG"):
        encode(np.zeros((1, 20_000, 3), np.uint8), "WEBP")


def test_palette():
    assert_quarters(load(saved(Image.fromarray(PIXELS).quantize(4), "PNG")))


@pytest.mark.parametrize("grey", [np.uint8(100), np.uint16(100 * 257)])
def test_grey_of_8_and_16_bits(grey):
    assert (load(saved(Image.fromarray(np.full((4, 5), grey)), "PNG")) == [100, 100, 100]).all()


def test_a_sideways_jpeg_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    data = saved(Image.fromarray(np.rot90(PIXELS)), "JPEG", exif=exif)
    assert_quarters(load(data))
    opened = Image.open(io.BytesIO(data))
    assert_quarters(load(opened))
    assert opened.size == (64, 96)  # the caller's image is left as it was


def test_transparent_parts_are_white():
    rgba = np.array([[[10, 20, 30, 255], [10, 20, 30, 0]]], np.uint8)
    assert load(saved(Image.fromarray(rgba), "PNG")).tolist() == [[[10, 20, 30], [255, 255, 255]]]


def test_alpha_that_was_never_set_is_ignored():
    assert_quarters(load(np.dstack([PIXELS, np.zeros(PIXELS.shape[:2], np.uint8)])))


def test_heic_with_and_without_its_extra(monkeypatch):
    file = io.BytesIO()
    pillow_heif.from_pillow(Image.fromarray(PIXELS)).save(file, quality=95)
    assert_quarters(load(file.getvalue()))
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(PictureError, match=r"\.\[heic\]"):
        load(file.getvalue())


@pytest.mark.parametrize("array", [PIXELS, PIXELS / 255, PIXELS.astype(np.uint16) * 257])
def test_arrays(array):
    assert_quarters(load(array))


@pytest.mark.parametrize(
    "array",
    [
        np.zeros(5, np.uint8),
        np.zeros((0, 5, 3), np.uint8),
        np.zeros((5, 5, 7), np.uint8),
        np.full((5, 5), 255.0),
        np.full((5, 5), np.nan),
        np.full((5, 5), "x"),
    ],
)
def test_arrays_that_are_no_pictures(array):
    with pytest.raises(PictureError):
        load(array)


@pytest.mark.parametrize("side", [10_001, 60_000])
def test_the_size_is_refused_from_the_header_alone(side):
    data = saved(Image.new("RGB", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(PictureError, match="100 megapixels"):
        load(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


@pytest.mark.parametrize("file_format", FORMATS)
def test_a_truncated_file_is_refused(file_format):
    data = encode(PIXELS, file_format)
    with pytest.raises(PictureError, match="cut short"):
        load(data[: len(data) // 2])


@given(st.sampled_from(FORMATS), st.integers(0, 400), st.binary(min_size=1, max_size=8))
def test_damage_ends_in_pixels_or_our_error(file_format, at, noise):
    data = encode(PIXELS, file_format)
    try:
        pixels = load(data[:at] + noise + data[at + len(noise) :])
    except PictureError as error:
        assert ";" in str(error) or "no pixels" in str(error)
    else:
        assert (pixels.shape[2], pixels.dtype) == (3, np.uint8)


@pytest.mark.parametrize("text", [b"BM..\n....\nBM..\n....\n....", b"RIFF\nRI..", b""])
def test_typed_grids_are_no_pictures(text):
    assert picture_format(text) is None


@pytest.mark.parametrize("scale", [1, 257])
def test_an_image_of_integers_may_hold_8_bits_or_16(scale):
    image = Image.fromarray(np.array([[0, 100, 255]], np.int32) * scale)
    assert load(image)[0, :, 0].tolist() == [0, 100, 255]
