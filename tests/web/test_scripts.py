"""Joining the pages' modules into one. Their own logic is tested in `scripts`, by Node.js."""

import base64
import graphlib
import hashlib
import re
from pathlib import Path

import pytest

from crokistats.web import scripts
from crokistats.web.server.page import page_response

STATIC = Path(scripts.__file__).with_name("static")
MAINS = ("notebook/main.js", "phone/main.js", "app/main.js", "app/sw.js", "app/worker.js")


@pytest.fixture
def join(monkeypatch):
    def joined(files):
        monkeypatch.setattr(scripts, "static_text", files.__getitem__)
        return scripts.script_of("front/main.js")

    return joined


def test_a_module_comes_once_before_those_that_import_it(join):
    script = join(
        {
            "front/main.js": (
                'import { b } from "./b.js";\nimport {\n  a,\n} from "../a.js";\nexport default b;'
            ),
            "front/b.js": 'import { a } from "../a.js";\nexport async function b() {}',
            "a.js": "const hidden = 1;\nexport const a = hidden;",
        }
    )
    assert re.findall(r'^modules\["(.*)"\]', script, re.MULTILINE) == ["a.js", "front/b.js"]
    assert re.findall(r"return \{ (.*) \}", script) == ["a", "b"]
    assert re.findall(r"^(?:import|export).*", script, re.MULTILINE) == ["export default b;"]


@pytest.mark.parametrize(
    "line",
    [
        'import * as all from "./a.js";',
        'import { a as b } from "./a.js";',
        'import { a } from "a-package";',
        "export let count = 0;",
        "export { a };",
    ],
)
def test_a_form_that_cannot_be_joined_is_named(join, line):
    with pytest.raises(ValueError, match=re.escape(line)):
        join({"front/main.js": line})


def test_a_circle_of_imports_is_refused(join):
    with pytest.raises(graphlib.CycleError):
        join({"front/main.js": 'import { a } from "./main.js";'})


def test_every_module_is_on_a_page():
    joined = "".join(map(scripts.script_of, MAINS))
    used = {*MAINS, *re.findall(r'modules\["(.*?)"\]', joined)}
    assert used == {path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.js")}


def test_the_phones_policy_allows_only_the_pages_own_script_and_style():
    response = page_response()
    policy = response.headers["Content-Security-Policy"].split("; ")
    assert "default-src 'none'" in policy
    for tag in ("script", "style"):
        (source,) = re.findall(f"<{tag}[^>]*>(.*?)</{tag}", response.body.decode(), re.DOTALL)
        digest = base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
        assert f"{tag}-src 'sha256-{digest}'" in policy
