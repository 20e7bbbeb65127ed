"""Turn a stored figure, or an instructor's own picture, into a block."""

import base64
import io
from functools import lru_cache
from urllib.parse import unquote

from PIL import Image, ImageOps

from retrieval_course.handouts.markdown import Block

FULL_WIDTH_PIXELS = 600  # A narrower picture is printed smaller, and not blurred.
MAX_PIXELS = 2000


def _on_white(drawn: Image.Image) -> Image.Image:
    drawn = drawn.convert("RGBA")
    whole = Image.new("RGB", drawn.size, "white")
    whole.paste(drawn, mask=drawn)
    return whole


def _block(picture: Image.Image, full_width: int) -> Block:
    png = io.BytesIO()
    picture.save(png, "PNG", compress_level=3)
    size = [side / full_width for side in picture.size]
    return {"kind": "figure", "png": png.getvalue(), "size": size}


@lru_cache(maxsize=64)  # A lesson's pages and its slides ask for the same figures.
def figure(stored: str) -> Block:
    """Trim a figure's white margins. Its `size` is in widths of the untrimmed figure."""
    whole = _on_white(Image.open(io.BytesIO(base64.b64decode(stored))))
    return _block(whole.crop(ImageOps.invert(whole).getbbox()), whole.width) | {"own": False}


def own_picture(link: Block, content: bytes) -> Block:
    """Give an instructor's picture, from its link in Markdown and the file that it points to."""
    source = unquote(link["source"])
    try:
        # A phone stores a photograph sideways, with a note of which way is up.
        picture = _on_white(ImageOps.exif_transpose(Image.open(io.BytesIO(content))))
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise ValueError(f"the picture {source} cannot be read. Save it as PNG or JPEG.") from error
    picture.thumbnail((MAX_PIXELS, MAX_PIXELS))
    about = {"alt": link["alt"] or source, "interactive": False, "own": True}
    return _block(picture, max(picture.width, FULL_WIDTH_PIXELS)) | about
