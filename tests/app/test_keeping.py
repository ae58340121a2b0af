"""Records and the app's own files through kills, other tabs, full storage and updates."""

import random
import re
import time
from urllib.parse import parse_qs, urlsplit

import pytest

from scripts.app import site
from tests.app.driving import QUOTA, until_killed, wait_for

pytestmark = pytest.mark.slow

# A page that taps "Made" in the app for ever, and tells the host each count that it is shown.
_TAPPER = """<!doctype html><iframe src="app/" width="390" height="664"></iframe><script>
const page = () => frames[0].document;
const button = (label) => [...page().querySelectorAll("button")].find((b) => b.innerText === label);
const count = () => Number(page().body.innerText.match(/of (\\d+) today/)?.[1] ?? 0);
const until = async (look) => { while (!look()) await new Promise((go) => setTimeout(go, 2)); };
onload = async () => {
    await until(() => button("Practise"));
    button("Practise").click();
    if (button("Who?")) {
        button("Who?").click();
        page().querySelector("dialog input").value = "Sample A";
        button("Add me").click();
        await until(() => button("Sample A"));
    }
    await fetch(`found?count=${count()}`);
    for (;;) {
        const earlier = count();
        button("Made").click();
        await until(() => count() > earlier);
        fetch(`shown?count=${count()}`);
    }
};
</script>"""
# Taps a button at each of the same moments, in whichever tab runs this.
_TAP_AT = """
const [label, start, taps] = arguments;
const button = [...document.querySelectorAll("button")].find((each) => each.innerText === label);
for (let tap = 0; tap < taps; tap++) setTimeout(() => button.click(), start + 5 * tap - Date.now());
"""
_EDITIONS = """
const style = getComputedStyle(document.documentElement).getPropertyValue("--edition");
return document.querySelector("nav") && [window.edition ?? 1, Number(style || 1)];
"""
_STORED_SHEETS = """
return new Promise((resolve) => {
    indexedDB.open(`crokistats ${location.pathname}`).onsuccess = ({ target: { result } }) => {
        result.transaction("files").objectStore("files").getAll().onsuccess = ({ target }) => {
            result.close();
            resolve(target.result.filter(({ path }) => path.startsWith(arguments[0])));
        };
    };
});
"""
UPDATE = "A new version is ready. Use it now"


@pytest.fixture(scope="module")
def next_app(app, tmp_path_factory):
    """The app with a later script and a later style, each of which says that it is."""
    later = site.Site()
    for path in app.iterdir():
        if path.name.startswith("worker."):
            later.add("worker.js", path.read_bytes())
        elif not path.name.startswith(("main.", "page.", "sw.")):
            later.add_as(path.name, path.read_bytes())
    script_of = site.script_of
    style_of = site.style_of
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site, "script_of", lambda name: f"{script_of(name)}\nself.edition = 2;")
        patch.setattr(site, "style_of", lambda name: f"{style_of(name)}\nhtml {{ --edition: 2 }}")
        site.add_page(later)
    folder = tmp_path_factory.mktemp("next")
    for name, content in later.files.items():
        (folder / name).write_bytes(content)
    return folder


def start_practice(phone, address):
    phone.open(address)
    phone.tap("Practise")
    phone.join("Sample A")


def rows_in_sheets(phone, folder):
    """Return the rows of the phone's sheets, once they have every tap."""
    phone.tap("Records")
    phone.see("on this phone and nowhere else")
    (sheet,) = phone.run(_STORED_SHEETS, folder)
    return sheet["text"].splitlines()[2:]


def test_a_browser_that_is_killed_loses_no_tap_that_it_has_shown(name, host, app, tmp_path):
    host.publish(app, "app")
    (host.folder / "tapper.html").write_text(_TAPPER)

    def counts(kind):
        queries = [urlsplit(path).query for path in host.requests if path.startswith(f"/{kind}?")]
        return [int(parse_qs(query)["count"][0]) for query in queries]

    shown = 0
    for taps in random.Random(1).sample(range(3, 40), 4):
        host.requests.clear()
        with until_killed(name, tmp_path / "browser", f"{host.address}/tapper.html"):
            wait_for(lambda taps=taps: len(counts("shown")) >= taps)
        (found,) = counts("found")
        assert found >= shown
        shown = max(counts("shown"))


def test_two_tabs_add_to_one_tally_and_one_game(phone, host, app):
    address = host.publish(app, "app")
    start_practice(phone, address)
    first = phone.driver.current_window_handle
    second = phone.new_tab(address)
    phone.see("to pass")
    start = 1000 * (time.time() + 1)
    for tab, label in ((first, "Made"), (second, "Short")):
        phone.turn_to(tab)
        phone.run(_TAP_AT, label, start, 10)
    for tab in (first, second):
        phone.turn_to(tab)
        phone.see("10 of 20 today")
    (row,) = rows_in_sheets(phone, "practice/")
    assert ",20,10,10," in row

    phone.tap("Play", "Start a game")
    phone.tap_slowly("It's a 20")
    phone.turn_to(first)
    phone.tap("Play", "Next shot")
    phone.see("2 of 16")
    phone.tap_board((60, 40))
    phone.see("Round 1: 20–15")
    phone.driver.close()
    phone.turn_to(second)
    phone.see("Round 1: 20–15")
    phone.tap_slowly("Next shot")
    phone.see("3 of 16")
    wait_for(lambda: phone.run(_STORED_SHEETS, "rounds/"))
    assert len(rows_in_sheets(phone, "rounds/")) == 2


def test_full_storage_is_said_at_the_tap_that_it_loses(phone, host, app):
    phone.set_quota(host.address, QUOTA)
    start_practice(phone, host.publish(app, "app"))
    phone.tap("Made")
    phone.see("1 of 1 today")
    with phone.storage_full():
        phone.tap("Made")
        phone.see("That tap was not saved. This phone's storage is full")
        assert "1 of 1 today" in phone.text
    phone.tap("Short")
    phone.see("1 of 2 today")
    assert "not saved" not in phone.text
    (row,) = rows_in_sheets(phone, "practice/")
    assert ",2,1,1," in row


def test_refused_storage_is_said_before_any_tap_and_advice_goes_on(phone, host, app):
    address = host.publish(app, "app")
    phone.driver.get(host.address)
    # A browser refuses to open a database that has a later layout than is asked for.
    phone.run("return new Promise((go) => (indexedDB.open('crokistats /app/', 9).onsuccess = go))")
    phone.open(address)
    assert "This browser refuses to store records" in phone.text
    phone.wait_for_stage("fine")
    phone.tap("Play", "Start a game")
    phone.see("That tap was not saved")


def test_an_update_is_whole_or_not_at_all_and_spares_the_rest(phone, host, app, next_app):
    def look_for_update():
        """Return the state in which a new version's download ends."""
        return phone.run("""
            const ended = (worker) => new Promise((resolve) => {
                worker.onstatechange = () => resolve(worker.state);
            });
            return navigator.serviceWorker.ready
                .then((known) => known.update())
                .then((known) => known.installing ? ended(known.installing) : known.waiting?.state);
        """)

    neighbour = host.publish(app, "other")
    phone.open(neighbour)
    phone.tap("Records")
    phone.see("The app works with no network")
    address = host.publish(app, "app")
    phone.open(address)
    phone.tap("Records")
    phone.see("The app works with no network")
    phone.tap("Play", "Start a game")
    phone.tap_slowly("It's a 20", "Next shot")
    phone.see("2 of 16")
    first = phone.driver.current_window_handle

    host.cut_short = "/main."
    host.publish(next_app, "app")
    assert look_for_update() != "installed"
    second = phone.new_tab(address)
    assert phone.until(_EDITIONS) == [1, 1]
    assert UPDATE not in phone.text

    host.cut_short = None
    host.requests.clear()
    wait_for(lambda: look_for_update() == "installed", look_for_update)
    assert all(re.match(r"/app/(sw|main|page|index)\.", path) for path in host.requests)
    host.stop()
    phone.reload()
    assert phone.until(_EDITIONS) == [1, 1]
    phone.tap(UPDATE)
    for tab in (second, first):
        phone.turn_to(tab)
        wait_for(lambda: phone.run(_EDITIONS) == [2, 2], lambda: phone.text)
        phone.see("Round 1: 20–0")
    phone.driver.close()
    phone.turn_to(second)
    assert len(rows_in_sheets(phone, "rounds/")) == 1
    assert len(phone.run("return caches.keys()")) == 2

    phone.open(neighbour)
    assert phone.until(_EDITIONS) == [1, 1]
    phone.see("No games or tallies yet")
    phone.tap("Play")
    phone.find("button", "Start a game")


def test_a_first_visit_that_is_cut_short_says_so_and_keeps_its_taps(phone, host, app):
    host.cut_short = ".bin"
    phone.open(host.publish(app, "app"))
    phone.tap("Play", "Start a game")
    phone.tap_slowly("It's a 20", "Next shot")
    phone.see("2 of 16")
    phone.see("The engine could not start")
    host.cut_short = None
    phone.reload()
    assert len(rows_in_sheets(phone, "rounds/")) == 1
    phone.see("The app works with no network")


def test_a_browser_that_cannot_run_the_engine_is_told_so(phone, host, app):
    address = host.publish(app, "app")
    (script,) = (host.folder / "app").glob("main.*.js")
    script.write_text(f"WebAssembly.validate = () => false;\n{script.read_text()}")
    phone.driver.get(address)
    phone.see("this browser is too old.* needs Safari")
    assert not phone.driver.find_elements("css selector", ".ck-board")
