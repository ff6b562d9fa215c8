"""Makes up a POD folder with ubipod, or prints as JSON what ubipod reads from one.

The folder holds no game data. Its list counts two tracks and has a spare third, as POD Gold's has
spare ones, and its names mix letter cases.
"""

import argparse
import dataclasses
import json
import shutil
from pathlib import Path

from ubipod.binary import BinaryReader, BinaryWriter
from ubipod.images import Image, ImageFile
from ubipod.scripts import TrackInfo, TrackScript

LIST = "data/BINARY/Scripts/circuits.bin"
PICTURES = "data/BINARY/mimg"
CIRCUITS = "data/BINARY/circuits"


def info(name: str, number: int) -> TrackInfo:
    pictures = (f"{name}.tga", f"s{name}.tga", f"m{name}.tga")
    return TrackInfo(name, f"{name} City", *pictures, True, True, 0, number, 4000, 5, 4)


def pictures() -> ImageFile:
    """A menu picture with a palette, and two labels without."""
    menu, label = 200 * 150, 120 * 20 * 2
    images = [
        Image(200, 150, 700, 0, 0),
        Image(120, 20, 701, menu, -1),
        Image(120, 20, 702, menu + label, -1),
    ]
    return ImageFile(images, [bytes(512)], bytes(menu + 2 * label))


def make(game: Path, track: Path) -> None:
    for folder in (game / LIST).parent, game / PICTURES, game / CIRCUITS:
        folder.mkdir(parents=True)
    names = ["Alpha", "Beta", "Spare"]
    with BinaryWriter((game / LIST).open("wb")) as writer:
        writer.any(TrackScript([info(*row) for row in zip(names, (1, 2, 126))]))
    with (game / LIST).open("r+b") as file:
        file.write((2).to_bytes(4, "little"))
    for name in names[:2]:
        shutil.copyfile(track, game / CIRCUITS / f"{name}{track.suffix.lower()}")
        with BinaryWriter((game / PICTURES / f"{name}.img").open("wb")) as writer:
            writer.any(pictures())


def read(game: Path) -> dict[str, object]:
    with BinaryReader((game / LIST).open("rb")) as reader:
        tracks = [dataclasses.asdict(row) for row in reader.any(TrackScript).infos]
    files = {}
    for path in (game / PICTURES).iterdir():
        with BinaryReader(path.open("rb")) as reader:
            file = reader.any(ImageFile)
        files[path.stem] = {
            "images": [dataclasses.asdict(image) for image in file.images],
            "palettes": len(file.palettes),
            "bytes": len(file.data),
        }
    return {"tracks": tracks, "pictures": files}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Path)
    parser.add_argument(
        "--make", type=Path, metavar="TRACK", help="make it, with copies of this track"
    )
    arguments = parser.parse_args()
    if arguments.make:
        make(arguments.game, arguments.make)
    print(json.dumps(read(arguments.game)))


if __name__ == "__main__":
    main()
