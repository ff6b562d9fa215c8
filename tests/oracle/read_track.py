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

from ubipod.pbdf import PbdfFormat, PbdfReader, PbdfRelease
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "tracks", nargs="+", metavar="TRACK", help="each gives one line of output"
    )
    parser.add_argument(
        "--release", choices=list(PbdfRelease.__members__), default="RETAIL"
    )
    arguments = parser.parse_args()
    for path in arguments.tracks:
        with open(path, "rb") as file, PbdfReader(file) as reader:
            reader.format = PbdfFormat(path, PbdfRelease[arguments.release])
            print(json.dumps(reader.any(Track), default=plain))


if __name__ == "__main__":
    main()
