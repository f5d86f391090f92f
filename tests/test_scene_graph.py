"""Scene graphs: each node against its mathematics, the files that they read, the voxeliser and its cache."""
import os
import pty
import re
import shutil
import subprocess

import numpy as np
import pytest
from astropy import units
from astropy.coordinates import SkyCoord
from astropy.io import fits
from PIL import Image

from program import ROOT, VITRINE, Renderer, info, vitrine, wait_for
from voxels import Scenery, field, load, matter, write_scene

BALL = '{ type = "gas"; shape = { type = "sphere"; radius = 0.3; }; emission = (1, 2, 3); extinction = 4; }'
CLOUD = '{ type = "gas"; extinction = { type = "noise"; size = 0.2; }; }'


def close(found, expected, tolerance=1e-3):
    np.testing.assert_allclose(found, np.broadcast_to(expected, np.shape(found)), rtol=1e-3, atol=tolerance)


def length(*sides):
    return np.sqrt(sum(np.square(side) for side in sides))


def smoothstep(low, high, value):
    t = np.clip((value - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


def box_distance(*gaps):
    return length(*(np.maximum(gap, 0) for gap in gaps)) + np.minimum(np.max(gaps, axis=0), 0)


def refusal(folder, entries):
    return vitrine("check", write_scene(folder, entries), status=1).stderr


@pytest.mark.parametrize("node, expected", [
    ('type = "sphere"; radius = 0.1; scale = 3; position = (0.1, 0, -0.2);',
     lambda x, y, z: length(x - 0.1, y, z + 0.2) - 0.3),
    ('type = "box"; size = (0.2, 0.4, 0.6); rotate = (90, 0, 90);',
     lambda x, y, z: box_distance(abs(x) - 0.3, abs(y) - 0.1, abs(z) - 0.2)),
    ('type = "cylinder"; radius = 0.2; height = 0.5;', lambda x, y, z: box_distance(length(x, z) - 0.2, abs(y) - 0.25)),
    ('type = "torus"; radius = 0.3; tube = 0.1;', lambda x, y, z: length(length(x, z) - 0.3, y) - 0.1),
    ('type = "cone"; radius = 0.2; height = 0.4;',
     lambda x, y, z: np.min([length(x, y - 0.4 * t, z) - 0.2 * (1 - t) for t in np.linspace(0, 1, 200)], axis=0)),
    ('type = "plane"; rotate = (0, 0, 30);', lambda x, y, z: y * np.sqrt(0.75) - x / 2),
    ('type = "transform"; of = "x * y"; at = "point(z, 2 * x, 0)";', lambda x, y, z: 2 * x * z),
    ('type = "group"; of = ("x", "y", "z");', lambda x, y, z: np.min([x, y, z], axis=0)),
    ('type = "group"; operator = "intersection"; of = ("x", "y");', lambda x, y, z: np.maximum(x, y)),
    ('type = "group"; operator = "difference"; of = ("x", "y");', lambda x, y, z: np.maximum(x, -y)),
    ('type = "group"; blend = 0.2; of = ("x", "y");',
     lambda x, y, z: np.minimum(x, y) - np.maximum(0.2 - abs(x - y), 0) ** 2 / 0.8),
    ('type = "group"; operator = "multiply"; of = ("x", "y", 3);', lambda x, y, z: 3 * x * y),
    ('type = "ramp"; of = "r"; points = ((0.2, 1), (0.3, -2), (0.6, 0));',
     lambda x, y, z: np.interp(length(x, y, z), [0.2, 0.3, 0.6], [1, -2, 0])),
    ('type = "facing"; of = "y"; toward = (1, 0.2, 0); reach = 0.01;',
     lambda x, y, z: (0.2 - y) / length(1 - x, 0.2 - y, z)),
    ('type = "marble"; period = 0.4; size = 1; amount = 0;', lambda x, y, z: 0.5 + 0.5 * np.sin(5 * np.pi * x)),
], ids=lambda case: case.split('"')[1] if isinstance(case, str) else "")
def test_a_node_gives_its_mathematical_value(tmp_path, node, expected):
    volume = field(tmp_path, "{ %s }" % node)
    close(volume.value, expected(volume.x, volume.y, volume.z))


# Each is zero in places, so a bound that is too tight would lose bricks.
@pytest.mark.parametrize("formula, expected", [
    ("max(0, 1 - 2 * x - -y * 3 / 2 - z^2 * 2^3^0.5)", lambda x, y,
     z: np.maximum(0, 1 - 2 * x + 1.5 * y - z**2 * 2**3**0.5)),
    ("smoothstep(0.3, 0.1, r) * exp(x) * COS(pi * y)",
     lambda x, y, z: smoothstep(0.3, 0.1, length(x, y, z)) * np.exp(x) * np.cos(np.pi * y)),
    ("clamp(x * y * 30 - 1, 0, 1) + sqrt(z - 0.2)", lambda x, y,
     z: np.clip(30 * x * y - 1, 0, 1) + np.sqrt(np.maximum(z - 0.2, 0))),
    ("max(0.02 / (x - 0.2) - 0.5, 0) + y / 0", lambda x, y, z: np.maximum(0.02 / (x - 0.2) - 0.5, 0)),
    ("mix(0, sin(9 * x), smoothstep(0.1, 0.05, abs(y)))", lambda x, y,
     z: np.sin(9 * x) * smoothstep(0.1, 0.05, abs(y))),
    ("max(min(x^-0.5, 9) - 3, 0)", lambda x, y,
     z: np.maximum(np.where(x > 0, np.minimum(abs(x) ** -0.5, 9), 0) - 3, 0)),
])
def test_a_formula_gives_its_value_in_every_voxel(tmp_path, formula, expected):
    volume = field(tmp_path, f'"{formula}"', "resolution = (50, 36, 44);")
    close(volume.value, expected(volume.x, volume.y, volume.z))


@pytest.mark.parametrize("kind, low, mean", [("noise", -1, 0), ("turbulence", 0, 0.31), ("billows", 0, 0.7)])
def test_a_texture_has_its_range_and_features_of_its_size(tmp_path, kind, low, mean):
    one, other = (field(tmp_path, f'{{ type = "{kind}"; size = 0.125; octaves = 1; seed = {seed}; }}',
                        "resolution = 48;").value
                  for seed in (1, 2))
    assert one.min() >= low and one.max() <= 1 and abs(one.mean() - mean) < 0.03 and one.std() > 0.15

    def likeness(first, second):
        return np.corrcoef(first.ravel(), second.ravel())[0, 1]
    assert likeness(one[1:], one[:-1]) > 0.55 and abs(likeness(one[12:], one[:-12])) < 0.1 > abs(likeness(one, other))


def test_octaves_too_fine_for_the_voxels_leave_only_their_mean(tmp_path):
    close(field(tmp_path, '{ type = "turbulence"; size = 0.01; }').value, 0.31)


def test_a_warp_moves_each_point_by_no_more_than_its_amount(tmp_path):
    volume = field(tmp_path, '{ type = "warp"; of = "x"; amount = 0.1; size = 0.3; }')
    assert abs(volume.value - volume.x).max() <= 0.1 and (volume.value - volume.x).std() > 0.01


def test_a_shape_holds_the_gas_of_its_true_volume_wherever_it_is_put(tmp_path):
    volume = matter(tmp_path, BALL, "resolution = 40; scale = 0.001; position = (5, 0, 0); rotate = (10, 20, 30);")
    close(volume.voxels.mean(axis=(0, 1, 2)) * 0.001, np.array([1, 2, 3, 4]) * 4 / 3 * np.pi * 0.3**3)
    close(np.average(volume.x, weights=volume.extinction), 5, 1e-6)


def test_a_layers_emission_and_opacity_follow_their_own_curves(tmp_path):
    volume = matter(tmp_path, '''{ type = "layer"; distance = "r - 0.3"; color = "#ff8000";
        emissivity = ((-0.1, 0), (0, 5), (0.1, 0)); opacity = ((-0.1, 20), (0, 0)); }''')
    distance = length(volume.x, volume.y, volume.z) - 0.3
    close(volume.voxels[..., :3], np.interp(distance, [-0.1, 0, 0.1], [0, 5, 0])[..., None] * [1, 0.21586, 0])
    close(volume.extinction, np.interp(distance, [-0.1, 0], [20, 0]))


def test_an_aerosol_stores_its_scattering_beside_its_extinction(tmp_path):
    volume = matter(tmp_path, '{ type = "aerosol"; density = 2; extinction = 5; albedo = (0.9, 0.5, 7); }')
    assert volume.is_aerosol
    close(volume.voxels, [9, 5, 10, 10])


@pytest.mark.parametrize("operator, shares", [("over", (1, 0.25)), ("in", (0.4, 0)), ("out", (0.6, 0)),
                                              ("atop", (0.4, 0.25)), ("xor", (0.6, 0.25)), ("add", (1, 1))])
def test_compositing_keeps_porter_and_duffs_shares(tmp_path, operator, shares):
    volume = matter(tmp_path, '{ type = "group"; operator = "%s"; of = ("red", "blue"); }' % operator,
                    "resolution = 2;", '''
        red = { type = "gas"; density = 0.75; emission = (1, 0, 0); };
        blue = { type = "gas"; density = 0.4; emission = (0, 0, 1); };''')
    close(volume.voxels, [0.75 * shares[0], 0, 0.4 * shares[1], 0])


CUBE_OBJ = """# a unit cube
o cube
v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1
vn 0 0 1
f 1 4 3 2\nf 5//1 6//1 7//1 8//1\nf 1/1 2/1 6/1 5/1\nf -5 -1 -2 -6\nf 1 5 \\\n8 4\nf 2 3 7 6
"""


@pytest.mark.parametrize("text", [CUBE_OBJ, "\ufeff" + CUBE_OBJ.replace("\n", "\r\n").replace(" ", "\t")],
                         ids=["plain", "windows"])
def test_an_obj_file_gives_the_signed_distance_to_its_surface(tmp_path, text):
    (tmp_path / "cube.obj").write_bytes(text.encode())
    volume = field(tmp_path, '{ type = "surface"; file = "cube.obj"; size = 0.55; resolution = 11; }')
    close(volume.value, box_distance(*(abs(side) - 0.275 for side in (volume.x, volume.y, volume.z))))


def test_the_inside_of_a_sharp_spike_is_told_from_the_outside(tmp_path):
    corners = np.array([[0, 0.4, 0], [-0.1, -0.4, 0.1], [0.1, -0.4, 0.1], [0, -0.4, -0.1]])
    faces = np.array([[0, 1, 2], [0, 2, 3], [0, 3, 1], [1, 3, 2]])
    (tmp_path / "spike.obj").write_text("".join("v %g %g %g\n" % tuple(row) for row in corners) +
                                        "".join("f %d %d %d\n" % tuple(row + 1) for row in faces))
    volume = field(tmp_path, '{ type = "surface"; file = "spike.obj"; resolution = 40; }', "resolution = 30;")
    normals = np.cross(corners[faces[:, 1]] - corners[faces[:, 0]], corners[faces[:, 2]] - corners[faces[:, 0]])
    points = np.stack([volume.x, volume.y, volume.z], -1)[..., None, :]
    outside = ((points - corners[faces[:, 0]]) * normals).sum(-1) / np.linalg.norm(normals, axis=1)
    clear = abs(outside.max(-1)) > 0.01
    assert np.array_equal(volume.value[clear] > 0, outside.max(-1)[clear] > 0) and (volume.value[clear] < 0).any()


@pytest.mark.parametrize("source",
                         ['height = "0.5 * (0.5 - z)";', 'file = "slope.png"; height = 0.5;',
                          'file = "slope.fits"; height = 0.5;'])
def test_a_height_map_gives_the_distance_to_its_slope_not_the_height_above_it(tmp_path, source):
    rising = np.tile((np.arange(512) + 0.5)[:, None] / 512, 4)
    Image.fromarray(np.round(rising[::-1] * 65535).astype(np.uint16)).save(tmp_path / "slope.png")
    fits.writeto(tmp_path / "slope.fits", 7 * rising)
    volume = field(tmp_path, '{ type = "heightmap"; resolution = 16; %s }' % source,
                   "size = 0.5; centre = (0, 0.25, 0); resolution = 8;")
    close(volume.value, (volume.y - 0.5 * (0.5 - volume.z)) / np.hypot(1, 0.5))


@pytest.mark.parametrize("name", ["plain.png", "palette.png", "planes.fits"])
def test_an_image_is_projected_upright_in_linear_light_and_dereddened(tmp_path, name):
    pixels = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [128, 128, 128]]], np.uint8)
    linear = np.where(pixels == 128, 0.21586, pixels / 255)[::-1]
    Image.fromarray(pixels).save(tmp_path / "plain.png")
    Image.fromarray(pixels).quantize(4).save(tmp_path / "palette.png")
    fits.HDUList([fits.PrimaryHDU(), fits.ImageHDU(50 * np.moveaxis(linear, -1, 0))]).writeto(tmp_path / "planes.fits")
    volume = matter(tmp_path, '{ type = "gas"; emission = { type = "image"; file = "%s"; deredden = 0.5; }; }' % name,
                    "resolution = 2;")
    close(volume.voxels[..., :3], linear * 10 ** (0.4 * 0.5 * (np.array([2.3, 3.1, 4.1]) - 3.1)))


def test_jitter_breaks_up_the_stripes_of_a_projected_image(tmp_path):
    def projected(jitter):
        return matter(tmp_path, '{ type = "gas"; emission = { type = "image"; color = "x + z + 1"; jitter = %g; }; }' %
                      jitter)
    straight, jittered = projected(0), projected(0.1)
    close(straight.voxels[..., 0], straight.x + 1)
    shift = jittered.voxels[..., 0] - (straight.x + 1)
    assert abs(shift).max() <= 0.101 and shift.std(axis=0).min() > 0.005


def test_a_cube_is_a_density_or_a_volume_in_its_own_look(tmp_path):
    data = np.random.default_rng(1).uniform(10, 20, (6, 10, 20)).astype(np.float32)
    data[0, 0, 0] = np.nan
    fits.writeto(tmp_path / "cube.fits", data)
    (tmp_path / "cube.cfg").write_text('''file = "cube.fits"; settings = { cube-depth = 0.3; color = "intensity";
        colormap = "gray"; opacity = 0.5; threshold-min = 15; tone-white = 20; };''')
    density, placed = load(tmp_path, '''volumes = (
        { node = { type = "aerosol"; extinction = { type = "cube"; file = "cube.cfg"; range = (10, 20); }; };
          size = (1.2, 0.5, 0.3); resolution = (24, 10, 6); },
        { cube = "cube.cfg"; position = (2, 0, 0); });''').volumes
    known = np.nan_to_num(data, nan=10)[::-1]
    close(density.extinction, np.pad((known - 10) / 10, ((0, 0), (0, 0), (2, 2))), 2e-3)
    brightness = np.maximum(known - 15, 0) / 5
    close(placed.extinction * 0.05, 0.5 * brightness, 2e-3)
    close(placed.voxels[..., 1] * 0.05, 0.5 * brightness * ((brightness + 0.055) / 1.055) ** 2.4, 3e-3)
    close([placed.x.min(), placed.x.max()], [1.525, 2.475])


STARS = "name,x,y,z,magnitude,temperature\nA,0.5,-1.25,3,-2.5,3000\nB,1,2,3,4,\n"


@pytest.mark.parametrize("text", [
    STARS,
    "\ufeffsep=;\r\nMy stars;;\r\n;;\r\n" + STARS.replace(",", ";").replace(".", ",").replace("\n",
                                                                                              "\r\n") + ";;;;;\r\n",
    "# comment\n" + STARS.replace("\nA", "\n,pc,pc,pc,mag,K\nA").replace(",", "\t").replace("-", "\u2212"),
    'X (pc), Y (pc), Z (pc), Abs. Mag, Teff [K], Name\n"0.5", -1.25, 3e0, -2.5, 3000, "A, ""the\nred"""\n1,2,3,+4',
], ids=["plain", "spreadsheet", "tabs", "typed"])
def test_a_catalogue_reads_the_same_however_it_was_saved(tmp_path, text):
    (tmp_path / "stars.csv").write_bytes(text.encode())
    scenery = load(tmp_path, 'unit = "2 pc"; stars = ({ file = "stars.csv"; unit = "pc"; position = (1, 0, 0); });')
    close(scenery.positions, [[1.25, -0.625, 1.5], [1.5, 1, 1.5]])
    assert list(scenery.magnitudes) == [-2.5, 4]
    assert scenery.colors[0][0] == 1 > scenery.colors[0][1] > scenery.colors[0][2] and list(scenery.colors[1]) == [1, 1,
                                                                                                                   1]


def test_a_catalogue_of_the_sky_has_north_up_and_east_to_the_left(tmp_path):
    (tmp_path / "stars.csv").write_text("RA,Dec,Distance,Vmag,B-V\n84.5,-4,400,10,-0.2\n")
    scenery = load(tmp_path, 'stars = ({ file = "stars.csv"; origin = (83.8, -5.4, 410); });')
    frame = SkyCoord(83.8, -5.4, unit="deg").skyoffset_frame()
    away, east, north = SkyCoord(84.5 * units.deg, -4 * units.deg,
                                 400 * units.pc).transform_to(frame).cartesian.xyz.value
    close(scenery.positions[0], [-east, north, 410 - away])
    close(scenery.magnitudes, 10 - 5 * np.log10(40))
    assert scenery.colors[0][2] == 1 > scenery.colors[0][0]


def test_a_cluster_has_its_spread_its_limits_and_more_faint_stars_than_bright(tmp_path):
    scenery = load(tmp_path, '''stars = ({ count = 3000; position = (1, 0, 0); spread = (0.1, 0.2, 0.3);
        where = "y * 1000"; magnitude = (2, 6); });''')
    x, y, z = scenery.positions.T
    close([x.mean(), x.std(), z.std()], [1, 0.1, 0.3], 0.012)
    counts = np.histogram(scenery.magnitudes, [2, 3, 4, 5, 6])[0]
    assert y.min() > 0 and counts.sum() == 3000
    close(counts[1:] / counts[:-1], 1.6, 0.25)


@pytest.mark.parametrize("entries, words", [
    ('nodes = { a = "b + 1";\nb = { type = "warp"; of = "a"; amount = 1; size = 1; }; };',
     ":4: a cycle, in which a node needs itself: a -> b -> a"),
    ('nodes = { h = { type = "heightmap"; height = "h"; }; };', "a cycle"),
    ('nodes = { ball = 1; a = "bal"; };', "ball"),
    ('nodes = { a = { type = "sphear"; }; };', "sphere"),
    ('nodes = { a = { type = "sphere"; radius = 1; positon = (0, 0, 0); }; };', "position"),
    ('nodes = { a = { type = "sphere"; }; };', "needs the entry 'radius'"),
    ('nodes = { a = "2 * (x + 1"; };', "closing bracket"),
    ('nodes = { a = "0,5"; };', "decimal point"),
    ('nodes = { a = "%s1"; };' % ("(" * 5000), "too many brackets"),
    ('nodes = { my-ball = 1; };', "write _"),
    ('nodes = { %s n99 = 1; };' % "".join(f'n{i} = "n{i + 1}"; ' for i in range(99)), "more than 64 deep"),
    ('nodes = { %s n30 = "x"; }; volumes = ({ node = { type = "gas"; density = "n0"; }; });' % "".join(
        f'n{i} = {{ type = "facing"; of = "n{i + 1}"; toward = ({i}, 0, 0); reach = 1; }}; ' for i in range(30)),
     "too large"),
    ('nodes = { a = { type = "ramp"; of = "x"; points = ((1, 0), (0, 1)); }; };', "must rise"),
    ('volumes = ({ node = { type = "sphere"; radius = 1; }; });', "a volume holds matter"),
    ('nodes = { a = { type = "gas"; }; b = { type = "aerosol"; extinction = 1; }; c = "a + b"; };',
     "a volume of its own"),
    ('volumes = ({ node = %s; resolution = 70400; });' % BALL, "from 1 to 2048"),
    ('volumes = ({ node = %s; resolution = 2048; });' % BALL, "8.6 billion voxels"),
    ('volumes = ({ node = %s; size = 0; });' % BALL, "size is"),
    ('volumes = ({ cube = "scene.cfg"; });', "is a scene of volumes"),
    ('volumes = ({ cube = "gone.fits"; });', "gone.fits: No such file"),
    ('volumes = ({ node = { type = "gas"; shape = { type = "surface"; file = "gone.obj"; }; }; });',
     "gone.obj: No such file"),
    ('volumes = ({ node = { type = "gas"; emission = { type = "image"; file = "scene.cfg"; }; }; });',
     "neither a PNG nor a FITS"),
    ('stars = ({ count = 5; spread = 1; where = 0; });', "fewer than 1 in"),
    ('stars = ({ count = 1e9; spread = 1; });', "from 1 to 200000"),
    ('unit = 4.4;', "such as \"4.4 pc\""),
    ('', "a scene needs volumes"),
], ids=lambda case: case[-30:])
def test_a_faulty_scene_is_refused_with_its_cause(tmp_path, entries, words):
    assert words in refusal(tmp_path, entries)


@pytest.mark.parametrize("name, content, words", [
    ("a.csv", b"x,y,z,mag\n1,2,3,4\n1,2,three,4\n", "a.csv:3: z is 'three'"),
    ("a.csv", b"x,y,z,mag\n1,5,2,5,3,5,4\n", "decimal point"),
    ("a.csv", b'x,y,z,mag,teff\n1,2,3,4,"5,800"\n', "'5,800'"),
    ("a.csv", b'name,x,y,z,mag\n"A,1,2,3,4\nB,1,2,3,4\n', "never closed"),
    ("a.csv", b"x,y,z,mag\n1,2,3\n", "mag is empty"),
    ("a.csv", b"name,x,y,z,mag\nA,1,2,3,4\nTotal,1,2,3,4\n", "a.csv:3: a row of totals"),
    ("a.csv", b"x,y,z,mag\n", "no star follows"),
    ("a.csv", b"1,2,3,4\n", "no row names the columns"),
    ("a.csv", b"ra,dec,dist,absmag\n1,2,3,4\n", "origin"),
    ("a.csv", "x,y,z,mag\n".encode("utf-16-le"), "UTF-8"),
    ("a.obj", b"v 0 0 0\nv 1 0 0\nf 1 2 3\n", "a.obj:3: '3' is not one of the 2 vertices"),
    ("a.obj", b"v 0,5 0 0\n", "decimal point"),
    ("a.obj", b"v 0 0 0\n", "no faces"),
    ("a.png", b"\x89PNG\r\n\x1a\n\0\0", "a damaged PNG"),
])
def test_a_faulty_file_is_refused_with_its_line(tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    kind = "surface" if name == "a.obj" else "image"
    assert words in refusal(tmp_path, 'stars = ({ file = "a.csv"; });' if name == "a.csv" else
                            'volumes = ({ node = { type = "gas"; emission = { type = "%s"; file = "%s"; }; }; });' %
                            (kind, name))


def test_a_scene_is_not_a_cube_and_its_image_is_not_an_output(tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "in.png")
    scene = write_scene(tmp_path,
                        'volumes = ({ node = { type = "gas"; emission = { type = "image"; file = "in.png"; }; }; });')
    assert "is a scene of volumes" in vitrine("moment", scene, "--order", 0, "-o", tmp_path / "m.fits", status=1).stderr
    assert "is an input" in vitrine("render", scene, "-o", tmp_path / "in.png", status=1).stderr


def test_a_scene_past_the_memory_budget_is_refused(tmp_path):
    scene = write_scene(tmp_path, "volumes = ({ node = %s; });" % CLOUD)
    assert "cube.memory" in vitrine("render", scene, "--set", "cube.memory=1", "-o", tmp_path / "a.png",
                                    status=1).stderr


def test_only_bricks_that_matter_are_stored_and_each_has_its_apron(tmp_path):
    volume = matter(tmp_path, BALL, "resolution = (90, 80, 70); size = (0.9, 0.8, 0.7); centre = (0, 0, 0.1);")
    padded = np.pad(volume.voxels, ((0, 9), (0, 9), (0, 9), (0, 0)), "edge")
    uniform = 0
    for z, y, x in np.ndindex(volume.index.shape):
        expected = padded[8 * z:8 * z + 9, 8 * y:8 * y + 9, 8 * x:8 * x + 9]
        assert np.array_equal(volume.bricks[volume.index[z, y, x]] * volume.scale, expected)
        assert bool(volume.index[z, y, x]) == expected.any()
        uniform += (expected == [1, 2, 3, 4]).all()
    assert uniform > 20 and volume.brick_count == np.count_nonzero(volume.index) - uniform + 1


def test_one_core_gives_the_same_bytes_as_all(tmp_path):
    (tmp_path / "one").mkdir()
    one_core = ("taskset", "-c", str(min(os.sched_getaffinity(0))))
    assert Scenery("orion", tmp_path, 0.08).bytes == Scenery("orion", tmp_path / "one", 0.08, one_core).bytes


def cached_files(folder):
    return {path: path.stat().st_ino for path in (folder / "cache/vitrine/volumes").iterdir()}


def test_the_cache_goes_by_content(tmp_path):
    def scene(place, color):
        Image.new("RGB", (2, 2), color).save(tmp_path / "a.png")
        return load(tmp_path, '''volumes = ({ node = %s; resolution = 16; %s },
            { node = { type = "gas"; emission = { type = "image"; file = "a.png"; }; }; resolution = 4; });''' %
                    (CLOUD, place))
    first, files = scene("", "red"), cached_files(tmp_path)
    assert scene('name = "moved"; position = (1, 2, 3);',
                 "red").bytes == first.bytes and cached_files(tmp_path) == files
    close(scene("", "blue").volumes[1].voxels, [0, 0, 1, 0])
    assert len(cached_files(tmp_path)) == 3 and files.items() < cached_files(tmp_path).items()


@pytest.mark.parametrize("damage", [
    lambda old: old[:-5832], lambda old: old[:50], lambda old: old[:-9] + b"\x11" + old[-8:],
    lambda old: bytes(len(old)),
], ids=["short", "stub", "byte", "zeros"])
def test_a_damaged_cache_file_is_made_again(tmp_path, damage):
    entries = "volumes = ({ node = %s; resolution = 16; });" % CLOUD
    first = load(tmp_path, entries)
    path, = cached_files(tmp_path)
    sound = path.read_bytes()
    path.write_bytes(damage(sound))
    assert load(tmp_path, entries).bytes == first.bytes and path.read_bytes() == sound


def test_the_cache_drops_its_oldest_files_and_need_not_be_writable(tmp_path):
    folder = tmp_path / "cache/vitrine/volumes"
    folder.mkdir(parents=True)
    for age, name in enumerate(["a" * 64, "b" * 64, "notes.txt"]):
        (folder / name).touch()
        os.truncate(folder / name, 1500 << 20)
        os.utime(folder / name, (1e9 - age, 1e9 - age))
    load(tmp_path, "volumes = ({ node = %s; resolution = 8; });" % BALL)
    assert [(folder / name).exists() for name in ("a" * 64, "b" * 64, "notes.txt")] == [True, False, True]
    (tmp_path / "other").mkdir()
    (tmp_path / "other/cache").touch()
    scenery = load(tmp_path / "other", "volumes = ({ node = %s; resolution = 8; });" % BALL)
    assert scenery.volumes[0].extinction.max() == 4 and "voxelised again next time" in scenery.log


def endless_scene(folder):
    """It takes many minutes and stores nothing."""
    return write_scene(folder, '''nodes = { a = { type = "billows"; size = 2; octaves = 10; }; };
        volumes = ({ node = { type = "gas"; extinction = "a - a"; }; resolution = 1600; });''')


def test_voxelising_shows_its_progress_on_a_terminal(tmp_path):
    ours, theirs = pty.openpty()
    with subprocess.Popen([VITRINE, "render", endless_scene(tmp_path), "-o", tmp_path / "a.png"],
                          stderr=theirs) as process:
        os.close(theirs)
        try:
            wait_for(lambda: re.search(rb"\[##[#.]*] loading", os.read(ours, 4096)), "the bar")
        finally:
            process.kill()
            os.close(ours)


def test_voxelising_can_be_cancelled(tmp_path, beads_file):
    with Renderer(beads_file) as renderer:
        opener = renderer._try_to_connect()
        opener.send(f'open "{endless_scene(tmp_path)}"')
        wait_for(lambda: (renderer.ask("status").get("loading") or {}).get("progress", 0) > 0.08, "progress")
        renderer.ask("cancel")
        assert not opener.reply()["ok"] and renderer.ask("status")["source"] == str(beads_file)
        opener.close()


def test_orion_has_its_parts_and_they_face_the_trapezium(tmp_path):
    facts = info("orion")
    assert (facts["volumes"], facts["stars"], facts["model"], facts["shape"]) == (86, 884, True, [652, 326, 652])
    main, hst10 = facts["components"][:2]
    assert hst10["name"] == "HST-10" and round(max(main["size"]) / max(hst10["size"])) == 2200
    others = Scenery("orion", tmp_path, 0.03).volumes[1:]
    for volume in others:
        toward = -np.array([volume.x.mean(), volume.y.mean(), volume.z.mean()])
        close(volume.axes[1] / np.linalg.norm(volume.axes[1]), toward / np.linalg.norm(toward))
    assert len({volume.bricks.tobytes() for volume in others}) == 85


def test_the_flight_lasts_150_seconds_and_ends_at_hst10():
    hst10 = info("orion")["components"][1]
    with Renderer("orion-flight", "--set", "scene.detail=0.06", size=(48, 36)) as renderer:
        assert [cue["duration"] for cue in renderer.ask("show")["cues"]] == [150]
        renderer.ask("cue 1 at 150")
        wait_for(lambda: renderer.ask("get camera.distance") < 2 * max(hst10["size"]), "the camera to arrive")
        close(np.array(renderer.ask("get camera.target").split(","), float), hst10["centre"], max(hst10["size"]) / 2)


def test_the_tour_voxelises_orion_two_cues_ahead(tmp_path):
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache"),
                                "MESA_SHADER_CACHE_DIR": os.environ["XDG_CACHE_HOME"]}
    text = (ROOT / "configs/tour.cfg").read_text()
    for name in ("galaxy", "pair-co10", "pair-ratio"):  # smaller, to save time
        (tmp_path / f"{name}.cfg").write_text('model = "galaxy"; shape = (32, 32, 128);')
        text = text.replace(f'"{name}"', f'"{name}.cfg"')
    (tmp_path / "show.cfg").write_text(text)
    with Renderer(tmp_path / "show.cfg", "--set", "scene.detail=0.03", size=(48, 36), env=environment) as renderer:
        titles = [cue["title"] for cue in renderer.ask("show")["cues"]]
        renderer.ask(f"cue {titles.index('Where stars are born') - 1}")
        wait_for(lambda: len(list(tmp_path.glob("cache/vitrine/volumes/*"))) >= 86, "the volumes", 90)


def test_clouds_are_an_aerosol_in_the_sun():
    facts = info("clouds")
    assert facts["components"][0]["medium"] == "aerosol" and facts["lights"] == 1 and facts["model"]


def test_the_manuals_example_opens(tmp_path):
    example = (ROOT / "docs/nebulae.md").read_text().split("```cfg ring.cfg")[1].split("```")[0]
    (tmp_path / "ring.cfg").write_text(example)
    assert Scenery(tmp_path / "ring.cfg", tmp_path, 0.2).volumes[0].voxels.max() > 1


def test_a_scene_with_every_entry_of_format_1_still_opens(tmp_path):
    (tmp_path / "a.obj").write_text(CUBE_OBJ)
    (tmp_path / "a.csv").write_text(STARS)
    Image.new("RGB", (2, 2), "red").save(tmp_path / "a.png")
    fits.writeto(tmp_path / "a.fits", np.ones((2, 2, 2)))
    scenery = Scenery(shutil.copy(ROOT / "tests/format1-scene.cfg", tmp_path), tmp_path)
    assert (len(scenery.volumes), len(scenery.positions)) == (4, 6)
