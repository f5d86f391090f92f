"""The overlay, read back from the pixels."""
import subprocess

import numpy as np
import pytest
from matplotlib import colormaps
from scipy import ndimage
from scipy.optimize import brentq

from cube_files import CLEAN, FREQUENCY, SKY, phantom, wcs_of, write
from lettering import find_text
from program import BUILD, Renderer, read_png, render

SIDE = 816
NUMERALS, TITLE, CREDIT, CAPTION = 15, 25, 14, 28  # type sizes in a picture of this side
HEADING, LEGEND, FOOT = np.s_[:110, :560], np.s_[-120:, -290:], np.s_[-80:, :480]
# One unit, the cube's longer side, is half the picture.
SQUARE_ON = {"camera.projection": "parallel", "camera.azimuth": 0, "camera.elevation": 0, "camera.distance": 2,
             "camera.fov": 2 * np.degrees(np.arctan(0.5)), "cube.depth": 1}
NO_GAS = {"threshold.min": 100}
VOXEL = SIDE / 2 / 17


def draw(source, settings=None):
    return render(source, settings, (SIDE, SIDE))


def says(picture, text, size=NUMERALS):
    return find_text(picture, text, size) is not None


def centres(strip):
    """Of the marks that cross a row of pixels."""
    light = (strip.max(axis=-1) / 255) ** 2.2
    labels, count = ndimage.label(light > 0.01)
    return np.ravel(ndimage.center_of_mass(light, labels, range(1, count + 1))) + 0.5


def assert_ticks(picture, edge, expected, is_upright=False):
    """`expected` gives each numeral's place along an edge: the box's bottom row, or its left column if upright."""
    edge = round(edge)
    long_ticks = centres(picture[:, edge - 6] if is_upright else picture[edge + 5])
    numerals = picture[:, edge - 120:edge - 8] if is_upright else picture[edge + 8:edge + 34]
    for text, place in expected.items():
        assert np.abs(long_ticks - place).min() < 0.3, text
        found = find_text(numerals, text, NUMERALS)
        assert found is not None and abs(found[int(is_upright)] - place) < 1, text


@pytest.fixture(scope="module")
def cube(tmp_path_factory):
    return write(tmp_path_factory.mktemp("overlay") / "cube.fits", phantom())


GALACTIC = {"CTYPE1": "GLON-CAR", "CTYPE2": "GLAT-CAR", "CRVAL1": 0.0, "CRVAL2": 0.0, "CRPIX1": 8.3, "CDELT1": -0.2,
            "CDELT2": 0.2, "RADESYS": None, "EQUINOX": None}


@pytest.mark.parametrize("changes, longitudes, latitudes", [
    ({"CROTA2": 12.0}, {"20ʰ34ᵐ40ˢ": 308 + 2 / 3, "20ʰ34ᵐ45ˢ": 308.6875},
     {"+60°08′20″": 60 + 500 / 3600, "+60°09′20″": 60 + 560 / 3600}),
    (GALACTIC, {"1°": 1, "0°": 0, "359°": -1}, {"−1.0°": -1, "+0.5°": 0.5}),
], ids=["turned equatorial", "galactic across zero"])
def test_sky_ticks_stand_where_astropy_puts_their_values(tmp_path, changes, longitudes, latitudes):
    picture = draw(write(tmp_path / "cube.fits", phantom(), **changes), SQUARE_ON | NO_GAS)
    sky = wcs_of(SKY | changes).pixel_to_world_values
    columns = {text: SIDE / 2 + VOXEL * (brentq(lambda x: (sky(x, -0.5)[0] - value + 180) % 360 - 180, -1, 17) - 8)
               for text, value in longitudes.items()}
    rows = {text: SIDE / 2 - VOXEL * (brentq(lambda y: sky(-0.5, y)[1] - value, -1, 14) - 6.5)
            for text, value in latitudes.items()}
    assert_ticks(picture, SIDE / 2 + 7 * VOXEL, columns)
    assert_ticks(picture, SIDE / 4, rows, is_upright=True)


def test_velocity_ticks_of_a_cropped_frequency_cube_stand_where_astropy_puts_them(tmp_path):
    cards = CLEAN | FREQUENCY | {"CDELT3": -FREQUENCY["CDELT3"]}
    picture = draw(write(tmp_path / "cube.fits", phantom(), cards),
                   SQUARE_ON | NO_GAS | {"camera.azimuth": 90, "crop.z": "1,10"})
    spectral = wcs_of(cards).spectral
    spectral.wcs.sptr("VRAD")
    columns = {str(kms): SIDE / 2 - SIDE / 2 / 12 * (spectral.world_to_pixel_values(kms * 1e3) - 5.5)
               for kms in (1160, 1180, 1200)}
    assert_ticks(picture, SIDE / 2 + 7 * VOXEL, columns)
    assert says(picture[-230:-150], "Radio velocity (LSRK), km/s") and not says(picture[-240:-200], "1150")


WAVELENGTH = {"CTYPE3": "AWAV", "CUNIT3": "nm", "CRVAL3": 650.0, "CDELT3": 1.0, "RESTFRQ": None, "SPECSYS": None}
BRIGHTNESS = {"color": "intensity", "threshold.min": 1, "tone.white": 9}


@pytest.mark.parametrize("changes, settings, heading, places", [
    ({}, {"color": "velocity"}, "Radio velocity (LSRK), km/s", {"1200": 2.5 / 12, "1240": 10.5 / 12}),
    (WAVELENGTH, {"color": "velocity"}, "Wavelength in air, Å", {"6500": 2.5 / 12, "6550": 7.5 / 12}),
    ({"BUNIT": "JY/BEAM"}, BRIGHTNESS, "Intensity, Jy/beam", {"2": 1 / 8, "6": 5 / 8}),
    ({"BUNIT": "erg s-1 cm**(-2)"}, BRIGHTNESS | {"tone.stretch": "sqrt"}, "Intensity, erg s⁻¹ cm⁻²",
     {"2": (1 / 8) ** 0.5, "7": (6 / 8) ** 0.5}),
    ({"BUNIT": "K"}, {"color": "intensity", "threshold.min": 0.001, "tone.white": 0.009, "signal": "negative"},
     "Intensity, 10⁻³ K", {"−2": 1 / 8, "−6": 5 / 8}),
    ({}, {"ratio": "ray", "ratio.min": 0.1, "ratio.max": 0.9}, "Line ratio", {"0.2": 1 / 8, "0.6": 5 / 8}),
    ({"BUNIT": "K"}, {"ratio": "voxel", "ratio.max": 10}, "Line ratio, (Jy/beam) / (K)", {"4": 0.4}),
    ({}, {"color": "sigma"}, "σ above the median", {"3": 2 / 7, "20": 5 / 7}),
], ids=["velocity", "wavelength", "flux", "stretched", "small and negative", "ratio", "ratio of units", "sigma"])
def test_the_colour_bar_names_its_quantity_and_marks_its_values(tmp_path, cube, changes, settings, heading, places):
    second = {"ratio.with": cube} if "ratio" in settings else {}
    legend = draw(write(tmp_path / "cube.fits", phantom(), **changes),
                  settings | second | {"colormap": "viridis", "camera.distance": 9})[LEGEND]
    assert says(legend, heading)
    row = np.ptp(legend, axis=2).min(axis=1, where=np.arange(290) // 100 == 1, initial=255).argmax()
    left, right = np.flatnonzero(np.ptp(legend[row], axis=1) > 30)[[0, -1]] + (0, 1)
    if settings.get("color") != "sigma":
        colors = 255 * colormaps["viridis"]((np.arange(right - left) + 0.5) / (right - left))[:, :3]
        assert np.abs(legend[row, left:right] - colors).max() < 6
    for text, place in places.items():
        assert find_text(legend[-42:], text, NUMERALS)[0] == pytest.approx(left + place * (right - left), abs=1), text


def test_the_reference_cube_has_the_colours_of_the_near_face(cube):
    legend = draw(cube, SQUARE_ON | {"color": "position", "camera.distance": 9})[LEGEND]
    assert all(says(legend, text) for text in ("Red: velocity", "Green: Dec", "Blue: RA"))
    rows, columns = ndimage.find_objects((legend[:, -110:].max(axis=2) > 40).astype(int))[0]
    face = legend[:, -110:][rows, columns]
    quarter = len(face) // 4
    assert face[quarter, quarter] == pytest.approx([0, 191, 64], abs=14)
    assert face[-quarter, -quarter] == pytest.approx([0, 64, 191], abs=14)


def test_title_and_credit_are_utf8_and_the_nature_is_stated(tmp_path, cube):
    title, credit = "Nébuleuse Hα, Туманность", "Données © Škoda & Ωmega"
    (tmp_path / "set.cfg").write_bytes(f'file = "{cube}"; title = "{title}"; credit = "{credit}";'.encode())
    picture = draw(tmp_path / "set.cfg")
    assert says(picture[HEADING], title, TITLE) and says(picture[FOOT], credit, CREDIT)
    assert says(picture[HEADING], "Observation") and says(picture[HEADING], "Depth is velocity, not distance")
    assert not says(picture[HEADING], "Model") and not says(picture[HEADING], title.replace("é", "o"), TITLE)


@pytest.mark.parametrize("overlay, size, type_size", [("on", SIDE, NUMERALS), ("show", SIDE, CREDIT), ("on", 96, 10)])
def test_a_model_is_labelled_even_as_the_second_cube(tmp_path, cube, overlay, size, type_size):
    model = write(tmp_path / "model.fits", phantom(), VITMODEL=True)
    for source, settings in (model, {}), (cube, {"ratio": "ray", "ratio.with": model}):
        picture = render(source, settings | {"overlay": overlay}, (size, size))[HEADING]
        assert says(picture, "Model", type_size) and not says(picture, "Observation", type_size)


def test_the_heading_tells_of_distance_and_of_what_is_divided(tmp_path):
    cards = SKY | {"CTYPE3": "Z", "CUNIT3": "kpc", "CRVAL3": 1.0, "CDELT3": 0.5, "CRPIX3": 1.0}
    first, second = (write(tmp_path / name, phantom(), cards) for name in ("one.fits", "two.fits"))
    heading = draw(first, {"ratio": "ray", "ratio.with": second})[HEADING]
    assert says(heading, "Depth is distance") and says(heading, "Ratio of two.fits to one.fits")


def test_a_broken_wcs_costs_only_its_own_labels(tmp_path, cube):
    whole, broken = (draw(path, SQUARE_ON) for path in (cube, write(tmp_path / "bad.fits", phantom(), CDELT1="junk")))
    inside = np.s_[250:570, 210:600]
    assert np.array_equal(whole[inside], broken[inside]) and whole[inside].max() > 100
    assert np.array_equal(whole[LEGEND], broken[LEGEND])
    assert says(whole[-230:-150], "RA (J2000)") and says(broken[-230:-150], "x, pixel")
    assert_ticks(broken, SIDE / 2 + 7 * VOXEL, {str(x): SIDE / 2 + VOXEL * (x - 8) for x in (10, 15)})


def test_in_stereo_the_box_is_in_depth_and_the_panels_are_on_the_screen(cube):
    settings = SQUARE_ON | NO_GAS | {"camera.projection": "perspective", "stereo.separation": 0.05}
    eyes = np.hsplit(render(cube, settings | {"stereo": "side-by-side"}, (2 * SIDE, SIDE)), 2)
    assert all(np.abs(eyes[0][part] - eyes[1][part]).max() <= 2 and eyes[0][part].any() for part in (HEADING, LEGEND))
    for eye, eye_x in zip(eyes, (-0.05, 0.05)):
        edges = centres(eye[SIDE // 2 - 30])
        for x, distance in (-0.5, 1.5), (-0.5, 2.5), (0.5, 2.5), (0.5, 1.5):
            assert np.abs(edges - SIDE / 2 * (1 + eye_x + (x - eye_x) * 2 / distance)).min() < 0.3


def test_gas_hides_the_box_behind_it_in_a_coarse_cast_too(tmp_path):
    wall = np.zeros((12, 14, 17), "f4")
    wall[4:6, :, :5] = 1
    settings = SQUARE_ON | {"camera.projection": "perspective", "transfer": "first", "threshold.min": 0.5,
                            "color": "intensity", "colormap": "gray", "tone.white": 100, "quality": "auto"}
    for pins in {}, {"quality.resolution": 0.5, "quality.fovea": 0.5}:
        row = render(write(tmp_path / "wall.fits", wall), settings | pins, (200, 200))[100].max(axis=1)
        assert row[58:63].max() < 0.5 * row[138:143].max()


def test_the_overlay_follows_the_live_picture(cube):
    with Renderer(cube, size=(400, 340)) as renderer:
        settings = {}
        for name, value in ("overlay", "show"), ("overlay", "on"), ("crop.x", "3,12"), ("color", "intensity"):
            settings[name] = value
            renderer.ask(f"set {name} {value}")
            assert np.array_equal(renderer.screenshot(), render(cube, settings, (400, 340))), settings


@pytest.fixture
def captioned(tmp_path, cube):
    def captioned(text, settings, opacity=1, place="window"):
        subprocess.run([BUILD / "tests/unit/draw_caption", tmp_path / "caption.png", cube, f"{SIDE}x{SIDE}", place,
                        text, str(opacity), *(f"{name}={value}" for name, value in settings.items())],
                       check=True, timeout=60)
        return read_png(tmp_path / "caption.png")
    return captioned


def test_a_caption_is_wrapped_low_and_centred_and_legible_on_white(captioned):
    white = {"overlay": "show", "camera.distance": 0.1, "transfer": "mip", "colormap": "gray", "threshold.min": -9,
             "tone.white": -8}
    lines = "Le gaz bleu s’approche de nous, et", "le gaz rouge s’éloigne de nous."
    picture = captioned(" ".join(lines), white)
    assert picture[200:600].min() == 255
    plate = ndimage.find_objects((picture[SIDE // 2:].max(axis=2) < 255).astype(int))[0]
    text = picture[SIDE // 2:][plate]
    assert plate[0].start > SIDE / 4 and plate[1].start + plate[1].stop == SIDE and text[:5].max() < 70
    first, second = (find_text(np.clip(text - 65, 0, None), line, CAPTION) for line in lines)
    assert [first[0], second[0]] == pytest.approx([text.shape[1] / 2] * 2, abs=1) and first[1] < second[1]


def test_each_kind_of_overlay_draws_only_its_part(captioned):
    off, show, on = (captioned("Hello\nagain", NO_GAS | {"overlay": kind}) for kind in ("off", "show", "on"))
    assert not off.any()
    assert all(says(picture[-200:], word, CAPTION) for picture in (show, on) for word in ("Hello", "again"))
    assert says(show[HEADING], "Observation", CREDIT) and not show[50:-150].any() and not show[LEGEND].any()
    assert on[200:-200].any()
    dim, gone = (captioned("Hello", NO_GAS | {"overlay": "show"}, opacity)[100:] for opacity in (0.25, 0))
    assert 100 < dim.max() < 160 and not gone.any()


def test_a_caption_floats_a_little_before_the_target(captioned):
    settings = SQUARE_ON | NO_GAS | {"camera.projection": "perspective", "overlay": "show", "stereo.separation": 0.04}
    left, right = (find_text(captioned("Hello", settings | {"stereo": eye})[-200:], "Hello", CAPTION)
                   for eye in ("left", "right"))
    assert left - right == pytest.approx([SIDE * 0.04 * (1 / 0.8 - 1), 0], abs=0.5)


def test_in_a_headset_the_caption_stands_in_the_room_below_the_cube(captioned):
    settings = NO_GAS | {"camera.fov": 90, "overlay": "show", "stereo.separation": 0.063 / 1.5}
    eyes = (captioned("HOH", settings | {"stereo": eye}, place="headset") for eye in ("left", "right"))
    left, right = (ndimage.center_of_mass(eye[SIDE // 2:].min(axis=2).clip(50) - 50) for eye in eyes)
    distance_m = 1 / ((left[1] - right[1]) / (SIDE / 2) / 0.063 + 1 / 1.5)
    assert 1 < distance_m < 1.3 and 15 < np.degrees(np.arctan(left[0] / (SIDE / 2))) < 25
    assert (left[1] + right[1]) / 2 == pytest.approx(SIDE / 2, abs=1)
