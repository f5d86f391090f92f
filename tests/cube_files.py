"""FITS cubes made up for the tests of reading, alignment and moments."""
import subprocess
import tempfile
import warnings
from pathlib import Path

import numpy as np
from astropy.io import fits
from astropy.wcs import WCS

from program import BUILD

C = 299792458.0
HI = 1420405751.768
SKY = {"CTYPE1": "RA---SIN", "CRVAL1": 308.7, "CRPIX1": 5.0, "CDELT1": -0.002, "CUNIT1": "deg",
       "CTYPE2": "DEC--SIN", "CRVAL2": 60.15, "CRPIX2": 8.0, "CDELT2": 0.002, "CUNIT2": "deg",
       "RADESYS": "FK5", "EQUINOX": 2000.0}
VELOCITY = {"CTYPE3": "VRAD", "CRVAL3": 1200e3, "CRPIX3": 3.0, "CDELT3": 5e3, "CUNIT3": "m/s",
            "RESTFRQ": HI, "SPECSYS": "LSRK"}
CLEAN = {**SKY, **VELOCITY, "BUNIT": "Jy/beam"}
# The channels of VELOCITY, as frequencies.
FREQUENCY = {"CTYPE3": "FREQ", "CRVAL3": HI * (1 - 1200e3 / C), "CDELT3": -HI * 5e3 / C, "CUNIT3": "Hz"}


def phantom(shape=(12, 14, 17), seed=1, blanks=True):
    """Two unequal clumps in noise, indexed [z, y, x]. Values are multiples of 1/16, which integers hold exactly."""
    z, y, x = np.meshgrid(*(np.linspace(0, 1, n) for n in shape), indexing="ij")
    data = np.random.default_rng(seed).normal(0, 0.25, shape)
    for height, cz, cy, cx in (9, 0.25, 0.7, 0.3), (5, 0.75, 0.3, 0.8):
        data += height * np.exp(-((z - cz) ** 2 + (y - cy) ** 2 + (x - cx) ** 2) / 0.03)
    data = (np.round(data * 16) / 16).astype("f4")
    if blanks:
        data[:, :2, :3] = data[4, 9, 6] = np.nan
    return data


def header(cards):
    """A card whose value is None is left out."""
    return fits.Header([(key, value) for key, value in cards.items() if value is not None])


def write(path, data, cards=CLEAN, **changes):
    hdu = fits.PrimaryHDU(data)
    hdu.header.extend(header({**cards, **changes}), strip=False)  # astropy would otherwise drop BSCALE and BZERO
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        hdu.writeto(path, output_verify="ignore", overwrite=True)
    return path


def write_bare_header(path, shape, bitpix=-32, **cards):
    axes = {f"NAXIS{i + 1}": length for i, length in enumerate(shape)}
    path.write_bytes(header({"SIMPLE": True, "BITPIX": bitpix, "NAXIS": len(shape), **axes, **cards})
                     .tostring().encode())
    return path


def replace_card(path, key, text):
    """Writes a card that astropy would refuse to."""
    content = path.read_bytes()
    at = content.index(f"{key:8}=".encode())
    path.write_bytes(content[:at] + text.ljust(80).encode("latin-1") + content[at + 80:])
    return path


def wcs_of(cards, file=None):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return WCS(cards if isinstance(cards, fits.Header) else header(cards), file)


def derive(*arguments, status=0):
    """Runs tests/unit/derive_cube.c. Returns the voxels, their coordinates and the notes, or else the complaint."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "derived.fits"
        result = subprocess.run([BUILD / "tests/unit/derive_cube", output, *map(str, arguments)],
                                capture_output=True, text=True, timeout=60)
        assert result.returncode == status, result.stderr
        if status:
            return result.stderr
        with fits.open(output, memmap=False) as file:
            file.verify("exception")
            return file[0].data, wcs_of(file[0].header, file), result.stdout
