"""The model cubes. Ordinary ones stay in the cache folder; huge ones last only while they are in use."""
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from astropy.io import fits  # type: ignore[import]

from .options import Options
from .programs import VITRINE, Failure, run

Shape = tuple[int, int, int]

SHAPES: dict[str, Shape] = {"galaxy": (1024, 1024, 87), "mosaic": (750, 750, 70),
                            **{f"random {side}": (side, side, side) for side in (128, 256, 512)}}
FITS_BLOCK = 2880


def scaled(shape: Shape, options: Options) -> Shape:
    x, y, z = (max(2, round(side * options.scale)) for side in shape)
    return x, y, z


def shape_text(shape: Shape) -> str:
    return "x".join(map(str, shape))


def file_bytes(shape: Shape) -> int:
    return 4 * shape[0] * shape[1] * shape[2]


def require_disk(folder: Path, needed: int) -> None:
    if (free := shutil.disk_usage(folder).free) < needed + 10**9:
        raise Failure(f"this needs {needed / 1e9 + 1:.1f} GB in {folder}, where {free / 1e9:.1f} GB are free")


def write_model(path: Path, model: str, shape: Shape, options: Options) -> None:
    require_disk(path.parent, file_bytes(shape))
    run(VITRINE, "model", f"bench-{model}", "--shape", shape_text(shape), "--seed", options.seed, "-o", path)


def cached(name: str, options: Options) -> Path:
    model, shape = name.split()[0], scaled(SHAPES[name], options)
    path = options.cache / f"{model}-{shape_text(shape)}-seed{options.seed}.fits"
    if not path.exists():
        write_model(path, model, shape, options)
    return path


@contextmanager
def scratch(options: Options) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=options.cache, prefix="scratch-") as folder:
        yield Path(folder)


def long_shape(channels: int, options: Options) -> Shape:
    return scaled((*SHAPES["galaxy"][:2], channels), options)


def write_long_galaxy(path: Path, channels: int, options: Options) -> None:
    """Repeats the galaxy's channels, which takes little memory and has no limit on size."""
    shape = long_shape(channels, options)
    with fits.open(cached("galaxy", options)) as hdus, path.open("wb") as output:
        require_disk(path.parent, file_bytes(shape))
        header, planes = hdus[0].header.copy(), hdus[0].data
        header["NAXIS3"] = shape[2]
        output.write(header.tostring().encode())
        for channel in range(shape[2]):
            output.write(planes[channel % len(planes)].tobytes())
        output.write(bytes(-file_bytes(shape) % FITS_BLOCK))
