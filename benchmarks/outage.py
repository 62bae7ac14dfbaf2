"""From Streamlit's reconnection to the fit of a point that was added while the server was down."""

import argparse

from scripts.browser import Visitor, chromium, free_port, serve
from scripts.relay import Relay

STOPWATCH = """(points) => {
  const [app, plot] = ["stApp", "plot"].map((id) => document.querySelector(`[data-testid=${id}]`));
  window.lap = new Promise((resolve) => {
    let back;
    new MutationObserver(() => {
      if (app.dataset.testConnectionState === "CONNECTED") back ??= performance.now();
      if (+plot.dataset.fitted === points) resolve(performance.now() - back);
    }).observe(document.body, { subtree: true, attributes: true });
  });
}"""


def edit_offline(visitor: Visitor, across: float, seconds: float) -> None:
    visitor.page.locator(".svmviz.offline").wait_for()
    visitor.click(visitor.spot(across, 0.03))
    visitor.page.evaluate(STOPWATCH, visitor.count("points"))
    visitor.page.wait_for_timeout(1000 * seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    seconds, port = parser.parse_args().seconds, free_port()
    with chromium() as browser:
        with serve(port=port) as address, Relay(address) as relay:
            visitor = Visitor(browser, relay.address)
            relay.cut()
            edit_offline(visitor, 0.1, seconds)
            relay.mend()
            print(f"after a cut in the network: {visitor.page.evaluate('window.lap'):.0f} ms")
            visitor = Visitor(browser, address)
        edit_offline(visitor, 0.2, seconds)
        with serve(port=port):
            print(f"after a restart of the server: {visitor.page.evaluate('window.lap'):.0f} ms")


if __name__ == "__main__":
    main()
