import pytest

from crokistats.errors import InputError
from crokistats.records.practice.reader import read_practice
from tests.paths import SAMPLES


@pytest.fixture
def samples():
    return SAMPLES


@pytest.fixture
def refusal(sheet):
    """The message with which that content is refused."""

    def message(content):
        with pytest.raises(InputError) as caught:
            read_practice(sheet(content))
        return str(caught.value)

    return message
