import json

import pytest

from crokistats.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch, me):
    monkeypatch.chdir(tmp_path)

    def command(*arguments, status=0):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        assert stopped.value.code == status, printed.err
        return printed if status else json.loads(printed.out) if "--json" in arguments else printed.out

    return command
