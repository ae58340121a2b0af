"""The phone's page in a browser, used by touch.

For the tests and the benchmark. Points are in mm.
"""

import re
from pathlib import Path
from typing import Any

from crokistats.game.primitives import Point
from tests.web.gestures import double_tap_at, drag_by_finger, pixel_of
from tests.web.serving import PATIENCE

# What a player would call wrong with a screen: a small target, clipped text, or anything beyond the
# window's sides.
FAULTS = """() => {
    const faults = [];
    const root = document.querySelector("dialog[open]") ?? document.body;
    for (const each of root.querySelectorAll("button, a, select, input, p, h2, img, label")) {
        const isVisible = each.checkVisibility({ visibilityProperty: true });
        if (!isVisible || each.matches(".for-keys")) continue;
        const box = each.getBoundingClientRect();
        const name = each.textContent.slice(0, 40) || each.tagName;
        const isSmall = Math.min(box.width, box.height) < 44;
        const isClipped = each.scrollWidth > each.clientWidth + 1;
        if (each.matches("button, a, select, input") && isSmall) faults.push(`small: ${name}`);
        if (box.left < 0 || box.right > innerWidth + 0.5) faults.push(`outside: ${name}`);
        if (each.matches("button:not(.who), p") && isClipped) faults.push(`clipped: ${name}`);
    }
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
    return faults;
}"""

_LONGER_THAN_A_DOUBLE_TAP = 650  # ms


class Phone:
    def __init__(
        self, browser: Any, address: str, width: int = 390, height: int = 664, **options: Any
    ) -> None:
        self.context = browser.new_context(
            viewport={"width": width, "height": height}, has_touch=True, **options
        )
        self.page = self.context.new_page()
        self.errors = list[str]()
        self.requests = list[str]()
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(address)

    def button(self, label: str) -> Any:
        return self.page.get_by_role("button", name=label, exact=True)

    def tap(self, *labels: str) -> None:
        for label in labels:
            self.button(label).tap()

    def tap_slowly(self, *labels: str) -> None:
        """Tap each button after a pause, so that no tap is the second half of a double tap."""
        for label in labels:
            self.page.wait_for_timeout(_LONGER_THAN_A_DOUBLE_TAP)
            self.tap(label)

    def double_tap(self, label: str) -> None:
        """Tap a button, and at once the same spot again, whatever is there by then."""
        self.page.wait_for_timeout(_LONGER_THAN_A_DOUBLE_TAP)
        # There is no box if the button is drawn anew just as it is measured.
        box = next(filter(None, (self.button(label).bounding_box() for _ in range(10))))
        double_tap_at(self.page, (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))

    def choose(self, label: str, value: str) -> None:
        self.page.get_by_label(label, exact=True).locator("visible=true").select_option(value)

    def see(self, words: str | re.Pattern[str]) -> Any:
        """Wait for these words to be shown, and return all the text of the element with them."""
        return self.page.get_by_text(words).locator("visible=true").first.inner_text()

    def wait_for(self, stage: str) -> None:
        self.page.wait_for_selector(f"main[data-stage={stage}]")

    def join(self, name: str) -> None:
        self.page.locator(".who").tap()
        self.page.get_by_label("Your name").fill(name)
        self.tap("Add me")
        self.page.locator("dialog").wait_for(state="detached")

    def upload(self, label: str, path: Path) -> None:
        with self.page.expect_file_chooser() as chooser:
            self.tap(label)
        chooser.value.set_files(path)

    def tap_board(self, point: Point) -> None:
        self.page.touchscreen.tap(*pixel_of(self.page, point))

    def drag(self, start: Point, end: Point) -> None:
        drag_by_finger(self.page, start, end)

    def discs(self) -> Any:
        return self.page.locator(".ck-disc").evaluate_all(
            "all => all.map((each) => each.ariaLabel)"
        )

    def faults(self) -> Any:
        return self.page.evaluate(FAULTS)
