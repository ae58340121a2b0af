"""The page itself, and what it is told of the laptop.

The page is one file, which loads nothing else.
"""

import base64
import hashlib

import segno
from starlette.responses import Response

from crokistats.web import views
from crokistats.web.scripts import script_of, static_text, style_of
from crokistats.web.server.guard import HEADERS, MOST_FILM, MOST_PHOTO

# Under this content security policy a page loads nothing, and no other page can frame it.
_POLICY = (
    "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# A review or a report has its own styles, and no script.
DOCUMENT_POLICY = f"{_POLICY}; style-src 'unsafe-inline'"


def page_response() -> Response:
    """Return the page, with a policy under which no script or style runs but its own."""
    script = script_of("phone/main.js")
    style = style_of("phone/page.css")
    page = static_text("phone/page.html").format(style=style, script=script)
    policy = f"{_POLICY}; connect-src 'self'; script-src {_hash(script)}; style-src {_hash(style)}"
    headers = HEADERS | {"Content-Security-Policy": policy}
    return Response(page, headers=headers, media_type="text/html")


def _hash(source: str) -> str:
    """Return the source of an inline script or style as a content security policy names it."""
    digest = hashlib.sha256(source.encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"


def server_view(phones_address: str | None) -> views.Json:
    """Return what a laptop adds to the page's `Club`: its limits, and how phones can reach it."""
    code = segno.make(phones_address).svg_data_uri(light="#fff") if phones_address else None
    return {
        "is_device": False,
        "limits": {"photo": MOST_PHOTO, "film": MOST_FILM},
        "phones_address": phones_address,
        "invitation": code,
    }
