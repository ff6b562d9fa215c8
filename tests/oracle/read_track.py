"""Prints a POD track as JSON, as ubipod reads it, so that tests have a second opinion.

The extension of TRACK picks the variant. Records keep ubipod's own names, for example
`route_file.sectors[0].object.positions` and `environment_file.global_list.decorations[0].position`.
Pixels and other raw bytes are printed as their SHA-256.
"""

import argparse
import dataclasses
import enum
import hashlib
import json
import sys
import tempfile
from pathlib import Path

from ubipod.pbdf import PbdfFormat, PbdfReader, PbdfRelease, PbdfWriter
from ubipod.track import Track


def plain(value: object) -> object:
    """Turns what `json` cannot print into something that it can."""
    if isinstance(value, bytes | bytearray):
        return hashlib.sha256(value).hexdigest()
    if isinstance(value, enum.Enum):
        return value.value
    if dataclasses.is_dataclass(value):
        return {
            field.name: getattr(value, field.name)
            for field in dataclasses.fields(value)
        }
    raise TypeError(f"cannot print a {type(value).__name__}")


def written(track: Track, variant: PbdfFormat) -> bytes:
    """The file that ubipod makes of a track, with its own offsets, counts and totals."""
    coding = (variant.key, variant.buf_size, variant.ofs_count)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "track")
        with path.open("w+b") as file, PbdfWriter(file, *coding) as writer:
            writer.format = variant
            writer.any(track)
        return path.read_bytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "tracks", nargs="+", metavar="TRACK", help="each gives one line of output"
    )
    parser.add_argument(
        "--release", choices=list(PbdfRelease.__members__), default="RETAIL"
    )
    parser.add_argument(
        "--exact", action="store_true", help="fail unless ubipod writes the same bytes"
    )
    arguments = parser.parse_args()
    for path in arguments.tracks:
        variant = PbdfFormat(path, PbdfRelease[arguments.release])
        with open(path, "rb") as file, PbdfReader(file) as reader:
            reader.format = variant
            track = reader.any(Track)
            # The last whole word before the padding, which ubipod fills in its own way.
            end = (file.tell() - variant.buf_size + reader._buf_pos) // 4 * 4
        data = Path(path).read_bytes()[:end]
        if arguments.exact and not written(track, variant).startswith(data):
            sys.exit(f"ubipod writes {Path(path).name} differently")
        print(json.dumps(track, default=plain))


if __name__ == "__main__":
    main()
