"""Writes the first inputs of each target: seed.py CHICANE CORPUS.

They come from our own templates and fixtures and, if CHICANE_SAMPLES is set, from small samples.
"""

import os
import struct
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MAPS = ROOT / "crates/map/tests/map/fixtures"
DOCUMENTS = ROOT / "crates/document/tests/document"
TYPED = ROOT / ".ci/fuzz/seeds"
PROGRAM, CORPUS = (Path(argument).resolve() for argument in sys.argv[1:3])


def chicane(*words: str | Path) -> None:
    subprocess.run([PROGRAM, *words], check=True, capture_output=True)


def place(target: str, name: str) -> Path:
    (CORPUS / target).mkdir(parents=True, exist_ok=True)
    return CORPUS / target / name


def copy(target: str, *paths: Path) -> None:
    for path in paths:
        place(target, path.name).write_bytes(path.read_bytes())


def zipped(target: str, name: str, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(place(target, f"{name}.zip"), "w") as archive:
        for path, contents in files.items():
            archive.writestr(path, contents)


def files_in(folder: Path) -> dict[str, bytes]:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def tracks(work: Path) -> None:
    copy("pod", DOCUMENTS / "version-1.bl4")
    copy("pod", ROOT / "crates/pod/tests/track/ambiguous.bl6")
    for variant in ["bl3", "bl6", "bl7", "bl8", "bl9"]:
        chicane("convert", DOCUMENTS / "version-1.bl4", work / f"all.{variant}")
        copy("pod", work / f"all.{variant}")
    copy("mods", DOCUMENTS / "version-1.mod.ron", *TYPED.glob("*.mod.ron"))
    copy("journal", DOCUMENTS / "version-1.journal")


def maps(work: Path) -> None:
    copy("map", MAPS / "version-2.chicane", MAPS / "version-3-game.chicane")
    for version in ["version-1", "version-2", "version-3"]:
        zipped("map", version, files_in(MAPS / version))
    assembly = ROOT / "crates/map/tests/fixtures/version-1.assembly.ron"
    zipped("map", "assembly", {"assembly.ron": assembly.read_bytes()})
    chicane("convert", ROOT / "tests/fixtures/yard.map", f"{work}/yard/")
    zipped("map", "yard", files_in(work / "yard"))


def meshes(work: Path) -> None:
    picture = {"dot.png": (MAPS / "version-1/files/dot.png").read_bytes()}
    zipped("mesh", "typed-obj", files_in(TYPED / "obj") | picture)
    zipped("mesh", "typed-gltf", files_in(TYPED / "gltf") | picture)
    (work / "glb").mkdir()
    chicane("convert", ROOT / "tests/fixtures/yard.map", work / "glb/yard.glb")
    zipped("mesh", "glb", files_in(work / "glb"))


def quake3() -> None:
    copy("pk3", ROOT / "tests/fixtures/yard.pk3")
    with zipfile.ZipFile(ROOT / "tests/fixtures/yard.pk3") as archive:
        names = [name for name in archive.namelist() if not name.startswith("maps")]
        looks = {name: archive.read(name) for name in names}
    for path in [ROOT / "tests/fixtures/yard.map", TYPED / "primitives.map"]:
        zipped("radiant", path.stem, looks | {"input.map": path.read_bytes()})
    copy("trace_table", TYPED / "traces.tsv")


def game_folder() -> None:
    texts = [b"Alpha", b"Alpha City", b"alpha.tga", b"salpha.tga", b"rev1.tga"]
    row = struct.pack("<20s64s13s13s14s4BI2B6x", *texts, 3, 0, 1, 0, 4000, 5, 4)
    sizes = [40 | 30 << 16, 7, 0, 0, 32 | 8 << 16, 8, 1200, 0xFFFF]
    sizes += [32 | 8 << 16, 9, 1712, 0xFFFF]
    files = {
        "list": struct.pack("<I", 1) + bytes(byte ^ 0x50 for byte in row),
        "pictures": struct.pack("<15I", 3, 2224, 1, *sizes) + bytes(512 + 2224),
        "track": b"theirs",
    }
    zipped("install", "fresh", files)
    record = (ROOT / "crates/install/src/tests/version-1.ron").read_bytes()
    zipped("install", "used", files | {"record": record})


def samples(folder: Path) -> None:
    copy("pod", *folder.glob("pod/TINY.*"))
    data = folder / "ultimate-stunts"
    for pattern, name in [
        ("tracks/*.track", "input.track"),
        ("tiles/*.conf", "tiles/corner.conf"),
        ("tiles/*.glb", "tiles/corner.glb"),
        ("legacy-gl/**/*.gl", "old.gl"),
        ("**/*.rgb*", "picture.rgb"),
    ]:
        for path in sorted(data.glob(pattern), key=lambda it: it.stat().st_size)[:3]:
            zipped("stunts", path.name, {name: path.read_bytes()[: 1 << 16]})


with tempfile.TemporaryDirectory() as temporary:
    for make in [tracks, maps, meshes]:
        make(Path(temporary))
quake3()
game_folder()
copy("tile_set", MAPS / "tiny-set.ron", ROOT / "crates/tiles/tests/fixtures/set-v1.ron")
copy("profile", ROOT / "crates/terrain/tests/fixtures/profile-1.ron")
copy("profile", *ROOT.glob("assets/profiles/*.ron"))
zipped("stunts", "nothing", {})
if "CHICANE_SAMPLES" in os.environ:
    samples(Path(os.environ["CHICANE_SAMPLES"]))
