"""What a player does with the app, in each browser, with the host stopped after the first visit."""

import base64
import re
from pathlib import Path

import pytest

import crokistats as cs
from tests.app.driving import LARGE, Host, wait_for
from tests.web.phone import FAULTS

pytestmark = pytest.mark.slow

NAME = "Sample A"
HEADLINE = r".+: \d+% \(\d+–\d+%\).+"
# Neither browser has a sheet to share with here, so this takes what a phone's would be given.
_CATCH_SHARES = """
const packed = async (file) => [file.name, [...new Uint8Array(await file.arrayBuffer())]];
navigator.canShare = () => true;
navigator.share = async ({ url, files }) => {
    window.shared = url ?? (await Promise.all(files.map(packed)));
};
"""


def exported(phone, folder):
    """Tap to share the sheets, and return them as files. Chromium downloads them."""
    phone.tap("Records")
    count = int(phone.see(r"(\d+) sheets? exists? on this phone and nowhere else")[1])
    if phone.name == "chromium":
        phone.tap("Share my sheets")
        wait_for(lambda: len(list(phone.downloads.glob("*.csv"))) == count)
        phone.downloads.rename(folder)
    else:
        phone.run(_CATCH_SHARES)
        phone.tap("Share my sheets")
        folder.mkdir()
        for name, content in phone.until("return window.shared"):
            (folder / name).write_bytes(bytes(content))
    phone.see("nothing new to share")
    return sorted(folder.iterdir())


def bring_in(phone, paths):
    """Give files to the page as its file chooser would, which WebKit's driver cannot do."""
    files = [[path.name, base64.b64encode(path.read_bytes()).decode()] for path in paths]
    phone.run(
        """
        const chosen = new DataTransfer();
        for (const [name, data] of arguments[0]) {
            const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
            chosen.items.add(new File([bytes], name));
        }
        const input = document.querySelector("input[type=file]");
        input.files = chosen.files;
        input.dispatchEvent(new Event("change"));
        """,
        files,
    )


def check_screen(phone):
    assert phone.run(f"return ({FAULTS})()") == []
    assert not re.search(r"laptop|Photo|Film|Report|PDF|\bclub\b", phone.text)


def ask(phone):
    """Move the board's one disc and set the score. Return the advice, and the link to it."""
    phone.drag((-150, 0), (60, 40))
    phone.find(".ck-disc[aria-label*='15']")
    phone.tap("Score", "Their 20s: one more")
    phone.choose("Opponent", "65%")
    phone.tap("Best")
    phone.wait_for_stage("fine")
    check_screen(phone)
    phone.run(_CATCH_SHARES)
    phone.tap("Share")
    return phone.see(HEADLINE)[0], phone.until("return window.shared")


def play_a_round(phone):
    phone.tap("Play", "Start a game")
    phone.tap_slowly("It's a 20", "Next shot")
    phone.see("Opponent to shoot: 2 of 16")
    phone.tap_board((60, 40))
    phone.tap("Next shot")
    phone.see("3 of 16")
    phone.tap_slowly("Next shot")
    phone.see("4 of 16")
    phone.tap("Undo")
    phone.see("3 of 16")
    phone.reload()
    phone.see(f"{NAME} to shoot: 3 of 16")
    phone.tap_board((60, 40))  # I take it out, and stay in the 10.
    phone.see("1 red disc went off")
    phone.tap_board((-150, 0))
    phone.see("Round 1: 30–0")
    check_screen(phone)
    phone.tap("Next shot")
    phone.tap_slowly(*["Next shot"] * 13)
    phone.see("You won round 1, 30–0")


def read_the_review(phone):
    phone.tap_slowly("See the review")
    phone.find(".costly")
    shots = phone.driver.find_elements("css selector", ".costly")
    assert len(shots) == 3
    assert all(shot.find_elements("css selector", ".ck-board .ck-trail") for shot in shots)
    check_screen(phone)
    phone.tap("Close")


def tally_a_drill(phone):
    phone.tap("Practise")
    phone.see("to pass")
    phone.tap("Long", "Undo", *["Made"] * 14, *["Short"] * 11)
    phone.see("14 of 25 today")
    check_screen(phone)
    phone.tap("Trend")
    phone.see("from your tallies")


def test_a_night_with_no_network_and_then_another_phone(phone, host, app, tmp_path, run):
    address = host.publish(app, "club/app")
    host.may_finish.clear()
    phone.open(address)
    phone.find("progress")
    phone.until("return document.querySelector('progress').position > 0")
    phone.tap_board((-150, 0))
    phone.find(".ck-disc")
    host.may_finish.set()
    phone.see("A first look|to win the round")
    fetched = [path for path in host.requests if path.startswith("/club/app/")]
    assert fetched == host.requests
    large = [file.name for file in app.iterdir() if file.stat().st_size > LARGE]
    assert [fetched.count(f"/club/app/{name}") for name in large] == [1] * len(large)
    host.stop()

    phone.reload()
    phone.join(NAME)
    play_a_round(phone)
    read_the_review(phone)
    tally_a_drill(phone)
    game, practice = exported(phone, tmp_path / "sheets")
    check_screen(phone)
    phone.tap("Ask")
    advice, link = ask(phone)

    assert re.search(r"14 of 25|14/25", run("fit", practice))
    assert "30–0" in run("review", game, "--quick", "--player", "55%")
    assert len(cs.read_shots(game)) == 16

    # At another host's address, the browser has none of this phone's records.
    with Host(tmp_path / "elsewhere") as elsewhere:
        phone.open(link.replace(address, elsewhere.publish(app, "app")))
        phone.see(f"Advice for {NAME}, as the link has them")
        assert phone.see(HEADLINE)[0] == advice
        phone.tap("Records")
        phone.see("No games or tallies yet")
        bring_in(phone, [game, practice.rename(Path(tmp_path, "from a mail (1).csv"))])
        phone.see("2 sheets, with nothing new to share")
        phone.find(".who", NAME)
        phone.tap("Play", "All games")
        phone.see(f"{NAME} v Guest")
        phone.tap("Practise", "Trend")
        phone.find(".chart[aria-label*='14 of 25']")
