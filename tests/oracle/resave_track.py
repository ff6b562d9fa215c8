"""Loads a POD track with ubipod and saves it again: the yardstick for `chicane edit`'s speed."""

import argparse

from ubipod.pbdf import PbdfFormat, PbdfReader, PbdfRelease, PbdfWriter
from ubipod.track import Track


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("track", help="its extension picks the variant")
    parser.add_argument("out")
    arguments = parser.parse_args()
    variant = PbdfFormat(arguments.track, PbdfRelease.RETAIL)
    with open(arguments.track, "rb") as source, PbdfReader(source) as reader:
        reader.format = variant
        track = reader.any(Track)
    coding = (variant.key, variant.buf_size, variant.ofs_count)
    with open(arguments.out, "w+b") as target, PbdfWriter(target, *coding) as writer:
        writer.format = variant
        writer.any(track)


if __name__ == "__main__":
    main()
