"""Make the pictures in the README and the docs from the real app."""

import io
import math

from PIL import Image

from scripts.browser import ROOT, Visitor, chromium, serve

IMAGES = ROOT / "docs" / "images"
FILM_SIZE = (960, 540)


class Film:
    def __init__(self, visitor: Visitor) -> None:
        self._visitor = visitor
        self._frames: list[Image.Image] = []
        self._milliseconds: list[int] = []

    def shoot(self, milliseconds: int = 70) -> None:
        self._visitor.settle()
        frame = Image.open(io.BytesIO(self._visitor.page.screenshot()))
        self._frames.append(frame.resize(FILM_SIZE, Image.Resampling.LANCZOS))
        self._milliseconds.append(milliseconds)

    def save(self, name: str) -> None:
        first, *rest = self._frames
        first.save(
            IMAGES / name,
            save_all=True,
            append_images=rest,
            duration=self._milliseconds,
            loop=0,
            quality=80,
        )


def film_playground(visitor: Visitor) -> None:
    """Add points, drag one, and then raise C."""
    film, mouse = Film(visitor), visitor.page.mouse
    film.shoot(1200)
    for across, down in ((0.84, 0.2), (0.88, 0.3), (0.8, 0.27)):
        visitor.click(visitor.spot(across, down))
        film.shoot(450)
    mouse.down()
    for frame in range(1, 21):
        turn = math.pi * frame / 20
        mouse.move(*visitor.spot(0.8 - 0.1 * math.sin(turn), 0.55 - 0.28 * math.cos(turn)))
        film.shoot()
    mouse.up()
    mouse.move(0, 0)
    visitor.plot.blur()
    for _ in range(8):
        visitor.keys("]")
        film.shoot(180)
    film.shoot(1500)
    film.save("playground.webp")


def main() -> None:
    with serve() as address, chromium() as browser:
        film_playground(Visitor(browser, address))
        Visitor(browser, address + "lessons?step=cone").page.screenshot(path=IMAGES / "lesson.png")
        visitor = Visitor(browser, address + "lift")
        visitor.press("Cone")
        visitor.page.mouse.move(0, 0)
        visitor.page.screenshot(path=IMAGES / "lift.png")
        visitor = Visitor(browser, address + "solver")
        slider = visitor.page.get_by_role("slider", name="Step", exact=True)
        slider.fill("14")
        slider.blur()
        visitor.settle()
        visitor.page.screenshot(path=IMAGES / "solver.png")


if __name__ == "__main__":
    main()
