"""How long a large photo and a 1080p film take to read, and the memory that a film takes.

Exits 1 on a miss.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import av

from benchmarks import manual
from scripts.make_camera_samples import POSITION, jpeg_of, sample_round, sample_studio
from scripts.rendering.films import frames_of, staged_round, write_film

REPEATS = 4  # of the short film, in the long one
# Each reading has a process of its own, so that its peak memory is its own, and its time includes
# the imports.
_READ = """
import json, sys, time
start = time.perf_counter()
import crokistats as cs
found = getattr(cs, sys.argv[1])(sys.argv[2])
peak = next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(json.dumps([time.perf_counter() - start, peak / 1000, len(found.table)]))
"""


class ReadingCost(NamedTuple):
    """What one reading took, and how many discs or shots it found."""

    seconds: float
    peak_megabytes: float
    found: int

    def row(self, name: str, things: str) -> list[str]:
        return [
            name,
            f"{self.seconds:.1f}",
            f"{self.peak_megabytes:.0f} MB",
            f"{self.found} {things}",
        ]


def measured(function: str, path: Path) -> ReadingCost:
    """Return the cost of reading a file with a public function, in a new process."""
    command = [sys.executable, "-c", _READ, function, str(path)]
    done = subprocess.run(command, capture_output=True, check=True)
    return ReadingCost(*json.loads(done.stdout))


def repeated(short: Path, long: Path) -> float:
    """Write a film `REPEATS` times over without coding it again, and return the seconds of one."""
    with av.open(str(long), "w") as out:
        for turn in range(REPEATS):
            with av.open(str(short)) as source:
                video = source.streams.video[0]
                stream = out.streams.video[0] if turn else out.add_stream_from_template(video)
                ticks = video.duration or 0
                for packet in source.demux(video):
                    if packet.pts is not None and packet.dts is not None:
                        packet.pts += turn * ticks
                        packet.dts += turn * ticks
                        packet.stream = stream
                        out.mux(packet)
                seconds = float(ticks * (video.time_base or 0))
    return seconds


def main(folder: Path) -> bool:
    photo = folder / "photo.jpg"
    short = folder / "short.mp4"
    long = folder / "long.mp4"
    photo.write_bytes(jpeg_of(sample_studio((4032, 3024), 50), POSITION))
    write_film(short, frames_of(sample_studio((1920, 1080), 75), staged_round(sample_round())))
    length = repeated(short, long)
    of_photo = measured("read_photo", photo)
    of_short = measured("read_film", short)
    of_long = measured("read_film", long)
    rows = [
        of_photo.row("A 12-megapixel photo", "discs"),
        of_short.row(f"{length:.0f} s of 1080p film", "shots"),
        of_long.row(f"{REPEATS * length:.0f} s of 1080p film", "shots"),
    ]
    text = manual.table(["", "Seconds", "Peak memory", "Found"], rows)
    manual.publish("camera", text)
    is_memory_flat = of_long.peak_megabytes < 1.1 * of_short.peak_megabytes
    return of_photo.seconds < 3 and of_short.seconds < length and is_memory_flat


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch)))
