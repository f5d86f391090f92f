"""Reads text in a picture, by matching it with the same words as matplotlib draws them."""
import re

import numpy as np
from matplotlib import ft2font
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from scipy.signal import fftconvolve

from program import BUILD

FONT = ft2font.FT2Font(re.search(r"VITRINE_FONT:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text())[1], 1)
LIGHT_HINTING = 1 << 16
MARGIN = 2


def outline(text, size):
    """The glyphs, from the start of the baseline, and their width."""
    FONT.set_size(size, 72)
    glyphs, x = [], 0
    for character, following in zip(text, text[1:] + " "):
        advance = FONT.load_char(ord(character), LIGHT_HINTING).linearHoriAdvance / 65536
        vertices, codes = FONT.get_path()
        glyphs.append(Path(vertices + (x, 0), codes))
        pair = (FONT.get_char_index(ord(character)), FONT.get_char_index(ord(following)))
        x += advance + FONT.get_kerning(*pair, ft2font.KERNING_UNSCALED) * size / FONT.units_per_EM
    return Path.make_compound_path(*(glyph for glyph in glyphs if len(glyph))), x


def paint(path, width, size, shift):
    canvas = RendererAgg(int(width) + 2 * MARGIN, size + size // 4, 72)
    pen = canvas.new_gc()
    pen.set_linewidth(0)
    pen.set_snap(False)
    canvas.draw_path(pen, path, Affine2D().translate(MARGIN + shift, size // 4), (1, 1, 1))
    return np.array(canvas.buffer_rgba(), "f4")[..., 3] / 255


def misfit(seen, words, size):
    """Of the worst stretch of a character's width, so that one wrong digit shows."""
    errors = (seen * (words ** 2).sum() / max((seen * words).sum(), 1) - words) ** 2
    return np.convolve(errors.sum(axis=0)[MARGIN:-MARGIN], np.ones(size // 2), "valid").max() / size ** 2


def find_text(picture, text, size):
    """The column of the text's middle and the row of its digits' middle, from the picture's corner; or None."""
    light = np.pad(picture.max(axis=2).astype("f4"), size)
    path, width = outline(text, size)
    words = paint(path, width, size, 0)
    energy = fftconvolve(light ** 2, np.ones_like(words), "valid")
    match = fftconvolve(light, words[::-1, ::-1], "valid") / np.sqrt(np.abs(energy) + 1e4)
    shifted = {shift: paint(path, width, size, shift) for shift in np.arange(-5, 6) / 8}
    for row, column in np.transpose(np.unravel_index(np.argsort(-match, axis=None)[:8], match.shape)):
        seen = light[row:row + words.shape[0], column:column + words.shape[1]]
        worst, shift = min((misfit(seen, shifted[shift], size), shift) for shift in shifted)
        if worst < 0.008:
            return np.array([column + MARGIN + shift + width / 2 - size, row - 0.365 * size])
    return None
