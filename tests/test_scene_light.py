"""Stars and lit aerosols, against analytic answers."""
import numpy as np
import pytest

from scenes import FLAT, FLAT_HEIGHT, aerosol, flat_places, gas, light, middle, star

WIDE_SPOTS = {"stars.size": 1.5}
FRONT_FOCAL_PIXELS = 24 / np.tan(np.radians(20))


def moments(picture):
    """A spot's centre as (row, column), and its covariance."""
    places, weights = np.indices(picture.shape[:2]).reshape(2, -1) + 0.5, picture[..., 0].ravel()
    return np.average(places, 1, weights), np.cov(places, aweights=weights)


def test_a_star_ten_times_as_far_is_five_magnitudes_fainter():
    """Five more magnitudes in the setting bring it back, and without them its peak is a hundredth."""
    def seen(distance, magnitude):
        return light({"stars.size": 4, "camera.distance": distance, "stars.magnitude": magnitude}, (49, 49),
                     stars=[star((0, 0, 0), 1)])
    near = seen(10, 0.2)
    assert seen(100, 5.2) == pytest.approx(near, abs=0.004)
    assert 2.5 * np.log10(middle(near)[0] / middle(seen(100, 0.2))[0]) == pytest.approx(5, abs=0.06)


def test_a_brighter_star_makes_a_larger_spot():
    picture = light({"stars.size": 0.6}, (128, 64), stars=[star((-1, 0, 0), 3), star((1, 0, 0), -2)])[..., 0]
    faint, bright = ((half > half.max() / 2).sum() for half in (picture[:, :64], picture[:, 64:]))
    assert bright > 8 * faint > 0


def test_only_the_dust_in_front_of_a_star_dims_it():
    def peak(z):
        return middle(light(WIDE_SPOTS | {"camera.target": f"0,0,{z}"}, stars=[star((0, 0, z), 3.6)],
                            volumes=[gas(0, 2)]), 2)[0]
    assert np.array([peak(0.2), peak(-1)]) / peak(1) == pytest.approx(np.exp([-0.6, -2]), rel=0.03)


def test_a_star_has_the_parallax_of_its_depth():
    picture = light({"stars.size": 0.8, "stereo": "side-by-side", "stereo.separation": 0.2}, (96, 48),
                    stars=[star((0, 0.4, 1), 5), star((0, -1.5, -6), 1.5)])
    for rows, depth in (slice(0, 24), 2), (slice(24, 48), 9):
        left, right = moments(picture[rows, :48])[0], moments(picture[rows, 48:])[0]
        assert right - left == pytest.approx([0, 0.6 * FRONT_FOCAL_PIXELS * (1 / 3 - 1 / depth)], abs=0.1)


def test_parallel_rays_show_a_star_straight_ahead_of_its_place():
    centre, _ = moments(np.maximum(light(FLAT | WIDE_SPOTS, stars=[star((0.5, 0.3, -4), 2)]) - 0.02, 0))
    assert centre == pytest.approx(24 + np.array([-0.3, 0.5]) * 48 / FLAT_HEIGHT, abs=0.1)


def test_a_star_is_round_on_a_dome():
    """A fisheye stretches what lies an angle a from its centre by a / sin a, across the radius."""
    angle = np.radians(70)
    picture = light({"camera.projection": "fisheye", "dome.focus": 90, "stars.size": 2}, (192, 192),
                    stars=[star((3 * np.sin(angle), 0, 3 - 3 * np.cos(angle)), 3.6)])
    centre, spread = moments(np.maximum(picture - 0.02, 0))
    assert centre == pytest.approx([96, 96 + 96 * 70 / 90], abs=0.1)
    assert np.sqrt(spread[0, 0] / spread[1, 1]) == pytest.approx(angle / np.sin(angle), rel=0.03)


def test_stars_smaller_than_a_pixel_do_not_twinkle_and_none_is_lost():
    """1,089 stars on a sphere around the eye, each at its own place within a pixel."""
    tangents = (np.arange(33) - 16) * 6 + np.random.default_rng(1).uniform(-0.5, 0.5, (2, 33, 33))
    x, y = np.array([tangents[0], tangents[1].T]) * np.tan(np.radians(2.5)) / 99
    places = 10 * np.stack([x, y, -np.ones_like(x)], -1).reshape(-1, 3) / np.sqrt(1 + x * x + y * y).reshape(-1, 1)
    picture = light({"camera.fov": 5, "stars.size": 0.01}, (198, 198),
                    stars=[star(tuple(place + [0, 0, 3]), 0.3) for place in places])
    fluxes = picture[..., 0].reshape(33, 6, 33, 6).sum((1, 3))
    inner = fluxes[2:-2, 2:-2]
    sigma_pixels = np.radians(0.01) * 99 / np.tan(np.radians(2.5))
    assert fluxes.mean() == pytest.approx(2 * np.pi * sigma_pixels ** 2 * 10 ** -0.12, rel=0.04)
    assert np.abs(inner / inner.mean() - 1).max() < 0.05 and fluxes.min() > 0.9 * inner.mean()


@pytest.mark.parametrize("degrees", [30, 150])
def test_thin_haze_scatters_forward_as_its_phase_function_says(degrees):
    angle, g = np.radians(degrees), 0.6
    phase = (1 - g * g) / (4 * np.pi * (1 + g * g - 2 * g * np.cos(angle)) ** 1.5)
    seen = middle(light(FLAT, volumes=[aerosol(0.002, anisotropy=g)],
                        lights=[{"toward": (np.sin(angle), 0, -np.cos(angle)), "intensity": 150 / phase}]))
    assert seen == pytest.approx([0.3] * 3, rel=0.02)


def test_smoke_shades_itself():
    """It is nearly black, so what is scattered twice does not count."""
    picture = light(FLAT, volumes=[aerosol(2, 0.002, resolution=32, size=(2, 2, 0.5), anisotropy=0)],
                    lights=[{"toward": (0, 1, 0), "intensity": 4000}])
    depths = 1 + flat_places(48)[4:-4]
    expected = 4000 * 0.002 / (4 * np.pi) * (1 - np.exp(-1)) * np.exp(-2 * depths)
    assert picture[4:-4, 16:32, 0].mean(1) == pytest.approx(expected, rel=0.06)


def test_dust_in_another_volume_casts_its_shadow():
    picture = light(FLAT, volumes=[aerosol(0.002, size=(2, 1, 1), anisotropy=0), gas(0, 1, position=(0.5, 5, 0))],
                    lights=[{"toward": (0, 1, 0), "intensity": 2000}])
    assert middle(picture[:, 24:], 2) / middle(picture[:, :24], 2) == pytest.approx([np.exp(-1)] * 3, rel=0.02)


def test_each_star_lights_haze_in_its_own_colour_by_the_inverse_square():
    lights = [{"position": (side * 2, 0, 0), "color": color, "intensity": 20000}
              for side, color in ((-1, "rgb(1, 0, 0)"), (1, "rgb(0, 0, 1)"))]
    row = light(FLAT, volumes=[aerosol(0.002, size=(2, 1, 0.1), anisotropy=0)], lights=lights)[22:26, 4:-4].mean(0)
    x = flat_places(48)[4:-4]
    expected = 20000 * 0.0002 / (4 * np.pi) * np.array([(2 + x) ** -2, 0 * x, (2 - x) ** -2]).T
    assert row == pytest.approx(expected, rel=0.05)


def test_a_thick_cloud_is_about_as_bright_as_white_paper_and_dark_beneath():
    """Scattering once would give it a hundredth of that."""
    def face(azimuth):
        return middle(light(FLAT | {"camera.azimuth": azimuth}, lights=[{"toward": (0, 0, 1)}],
                            volumes=[aerosol(60, resolution=(16, 16, 64), size=(4, 4, 1), anisotropy=0.8)]))[0]
    assert 0.6 < face(0) * np.pi < 1.3 and 0.02 < face(180) * np.pi < 0.25
