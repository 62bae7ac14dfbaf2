"""Make the pictures in the README from the real app."""

from scripts.browser import ROOT, Visitor, chromium, serve

IMAGES = ROOT / "docs" / "images"


def main() -> None:
    with serve() as address, chromium() as browser:
        visitor = Visitor(browser, address)
        visitor.page.screenshot(path=IMAGES / "playground.png")


if __name__ == "__main__":
    main()
