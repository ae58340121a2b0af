import pytest

from scripts.app.build import build
from tests import browser
from tests.app import driving


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """The folder of a build."""
    folder = tmp_path_factory.mktemp("built") / "app"
    build(folder)
    return folder


@pytest.fixture(params=driving.BROWSERS)
def name(request):
    """The name of a browser."""
    if missing := driving.what_is_missing(request.param):
        (pytest.fail if browser.is_required() else pytest.skip)(missing)
    return request.param


@pytest.fixture
def phone(name, tmp_path):
    with driving.launched(name, tmp_path / "browser") as launched:
        yield launched


@pytest.fixture
def host(tmp_path):
    with driving.Host(tmp_path / "host") as running:
        yield running
