"""VisPy's volume visual, drawn straight into a framebuffer, without the cost of its scene graph."""
from typing import Any

import numpy as np
import vispy  # type: ignore[import]
from numpy.typing import NDArray
from vispy import app, color, gloo, visuals

from .peer import Job, serve


def colormap(job: Job, full_scale: int) -> Any:
    """Arithmetic, which is quicker than the usual look-up texture."""
    kept = "1.0" if job.threshold is None else f"step({job.threshold / full_scale:.9f}, t)"
    alpha = kept if job.transfer == "mip" else f"{kept} * {job.opacity:.9f} * u"
    glsl = f"""vec4 look(float t) {{
        float u = clamp((t - ({job.black / full_scale:.9f})) * {full_scale / (job.white - job.black):.9f}, 0.0, 1.0);
        return vec4(u, u, u, {alpha});
    }}"""
    return type("Look", (color.BaseColormap,), {"glsl_map": glsl})()


class Vispy:
    def __init__(self, job: Job, voxels: NDArray[Any]) -> None:
        self.job, self.voxels_to_world = job, job.voxels_to_world(voxels)
        # Its shader shows each voxel half a voxel further along every axis.
        self.voxels_to_world[:3, 3] -= self.voxels_to_world.diagonal()[:3] / 2
        self.canvas = app.Canvas(app="pyqt5", size=(job.size, job.size))
        self.canvas.show()
        self.canvas.app.process_events()
        self.canvas.set_current()
        full_scale = np.iinfo(voxels.dtype).max
        # The step is in voxels. The visual keeps them at 8 bits, whatever it is given.
        self.volume = visuals.VolumeVisual(
            voxels, clim=(0, full_scale), threshold=0, relative_step_size=1, cmap=colormap(job, full_scale),
            method="mip" if job.transfer == "mip" else "translucent")
        self.volume.transform = visuals.transforms.MatrixTransform()
        self.target = gloo.FrameBuffer(gloo.RenderBuffer((job.size, job.size, 4)))
        self.target.activate()
        gloo.set_viewport(0, 0, job.size, job.size)

    def draw(self, azimuth_deg: float) -> None:
        self.volume.transform.matrix = (self.job.world_to_clip(azimuth_deg) @ self.voxels_to_world).T
        gloo.clear(color="black", depth=False, stencil=False)
        self.volume.draw()
        gloo.finish()

    def pixels(self) -> NDArray[np.uint8]:
        return np.asarray(self.target.read(alpha=False))

    def describe(self) -> tuple[str, str]:
        return vispy.__version__, gloo.gl.glGetParameter(gloo.gl.GL_RENDERER)


if __name__ == "__main__":
    serve(Vispy)
