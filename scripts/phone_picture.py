"""Draw the manual's picture of the phone's three screens.

It needs what `make app` does, and Chromium with its driver: python -m scripts.phone_picture
"""

import io
import tempfile
from pathlib import Path

from PIL import Image

from scripts.app.build import build
from scripts.make_pictures import DOCS
from tests.app.driving import Host, Phone, launched

_GAP = 16  # pixels
_BACKGROUND = "#c9c2b4"


def screens(phone: Phone) -> list[bytes]:
    """Use each screen a little, and return a picture of each."""
    phone.join("Sample A")
    phone.tap_board((55, -35))
    phone.wait_for_stage("fine")
    pictures = [phone.driver.get_screenshot_as_png()]
    phone.tap("Play", "Start a game")
    phone.tap_slowly("It's a 20", "Next shot")
    phone.see("2 of 16")
    phone.tap_board((40, 50))
    phone.tap("Next shot")
    phone.see("3 of 16")
    pictures.append(phone.driver.get_screenshot_as_png())
    phone.tap("Practise")
    phone.see("to pass")
    phone.tap("Made", "Short", "Made", "Made", "Left")
    phone.see("3 of 5")
    return [*pictures, phone.driver.get_screenshot_as_png()]


def side_by_side(pictures: list[bytes]) -> Image.Image:
    parts = [Image.open(io.BytesIO(picture)) for picture in pictures]
    width, height = parts[0].size
    whole = Image.new("RGB", (len(parts) * (width + _GAP) + _GAP, height + 2 * _GAP), _BACKGROUND)
    for number, part in enumerate(parts):
        whole.paste(part, (_GAP + number * (width + _GAP), _GAP))
    return whole


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as home,
        Host(Path(home, "host")) as host,
        launched("chromium", Path(home, "browser")) as phone,
    ):
        build(host.folder / "app")
        phone.open(f"{host.address}/app/")
        picture = side_by_side(screens(phone))
    in_few_colours = picture.quantize(256, Image.Quantize.FASTOCTREE)
    in_few_colours.save(DOCS / "pictures" / "phone.png", optimize=True)
