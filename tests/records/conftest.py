import io
import zipfile
from pathlib import Path

import pytest

from crokistats.errors import InputError
from crokistats.records.practice.reader import read_practice

HERE = Path(__file__).parent


@pytest.fixture
def samples():
    return HERE / "samples"


@pytest.fixture
def sheet(tmp_path):
    """Writes text or bytes as practice.csv."""

    def write(content):
        path = tmp_path / "practice.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def refusal(sheet):
    """The message with which that content is refused."""

    def message(content):
        with pytest.raises(InputError) as caught:
            read_practice(sheet(content))
        return str(caught.value)

    return message


@pytest.fixture
def zipped():
    def pack(parts):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    return pack
