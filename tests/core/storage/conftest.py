import subprocess
import sys

import pytest

SCENE = """\
# The ford
ruleset: legends
characters:
  - name: Vex  # lies
    restraints:
      - {gear: rope, at: hands}
  - {name: Mara, role: captor}
"""


@pytest.fixture
def scene(tmp_path):
    """A typed encounter file, alone in its folder."""
    path = tmp_path / "campaign" / "ford.yaml"
    path.parent.mkdir()
    path.write_text(SCENE, encoding="utf-8")
    return path


@pytest.fixture
def child():
    """Starts Python programs that talk through pipes, and ends any that are left."""
    started = []

    def start(program, *arguments):
        command = [sys.executable, "-c", program, *map(str, arguments)]
        started.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
