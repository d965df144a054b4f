"""QR codes, for the screen and for paper."""

from PIL import Image


def code(text: str, most: int) -> Image.Image:
    """A mask of its dark squares, with the margin and the whole pixels that cameras need."""
    import qrcode

    maker = qrcode.QRCode(border=3)
    maker.add_data(text)
    rows = maker.get_matrix()
    mask = Image.frombytes("L", (len(rows),) * 2, bytes(255 * dark for row in rows for dark in row))
    side = max(1, most // len(rows)) * len(rows)
    return mask.resize((side, side), Image.Resampling.NEAREST)
