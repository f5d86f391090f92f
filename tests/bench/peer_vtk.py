"""VTK's GPU and fixed-point ray casters. The second argument chooses: gpu or cpu."""
import re
import sys
from dataclasses import replace
from typing import Any

import numpy as np
import vtk  # type: ignore[import]
from numpy.typing import NDArray
from vtk.util import numpy_support  # type: ignore[import]

from .cases import FOV_DEG
from .peer import Job, serve


def create_mapper(job: Job, voxels: NDArray[Any]) -> Any:
    image = vtk.vtkImageData()
    image.SetDimensions(*voxels.shape[::-1])
    image.GetPointData().SetScalars(numpy_support.numpy_to_vtk(voxels.ravel(), deep=True))
    if sys.argv[2] == "gpu":
        mapper = vtk.vtkGPUVolumeRayCastMapper()
        mapper.UseJitteringOff()
    else:
        mapper = vtk.vtkFixedPointVolumeRayCastMapper()
        # It would read the depth buffer back for every frame.
        mapper.IntermixIntersectingGeometryOff()
    mapper.SetInputData(image)
    mapper.AutoAdjustSampleDistancesOff()
    mapper.SetImageSampleDistance(1)
    mapper.SetSampleDistance(1)
    if job.transfer == "mip":
        mapper.SetBlendModeToMaximumIntensity()
    return mapper


def create_look(job: Job) -> Any:
    if sys.argv[2] == "cpu":
        # This mapper rounds each sample up to an integer.
        job = replace(job, black=job.black + 0.5, white=job.white + 0.5)
    gray, alpha = vtk.vtkColorTransferFunction(), vtk.vtkPiecewiseFunction()
    gray.AddRGBSegment(job.black, 0, 0, 0, job.white, 1, 1, 1)
    lowest = job.black if job.threshold is None else job.threshold
    if job.threshold is not None:
        alpha.AddPoint(lowest - 0.001, 0)
    for level in (lowest, job.white):
        brightness = (level - job.black) / (job.white - job.black)
        alpha.AddPoint(level, 1 if job.transfer == "mip" else job.opacity * brightness)
    look = vtk.vtkVolumeProperty()
    look.SetColor(gray)
    look.SetScalarOpacity(alpha)
    look.SetInterpolationTypeToLinear()
    look.ShadeOff()
    return look


class Vtk:
    def __init__(self, job: Job, voxels: NDArray[Any]) -> None:
        self.job = job
        volume, placement = vtk.vtkVolume(), vtk.vtkMatrix4x4()
        volume.SetMapper(create_mapper(job, voxels))
        volume.SetProperty(create_look(job))
        # Both mappers step in the image's own units. With the spectral stretch in the placement, and not in the
        # image's spacing, a step is one voxel in every direction.
        placement.DeepCopy(job.voxels_to_world(voxels).ravel())
        volume.SetUserMatrix(placement)
        renderer = vtk.vtkRenderer()
        renderer.AddVolume(volume)
        self.camera = renderer.GetActiveCamera()
        self.camera.SetViewAngle(FOV_DEG)
        self.camera.SetClippingRange(*job.near_and_far)
        self.window = vtk.vtkRenderWindow()
        self.window.AddRenderer(renderer)
        self.window.SetSize(job.size, job.size)
        self.window.SetMultiSamples(0)
        self.window.OffScreenRenderingOn()
        self.window.SwapBuffersOff()

    def draw(self, azimuth_deg: float) -> None:
        _, up, back = self.job.camera_axes(azimuth_deg)
        self.camera.SetPosition(*(back * self.job.distance))
        self.camera.SetViewUp(*up)
        self.window.Render()
        self.window.WaitForCompletion()

    def pixels(self) -> NDArray[np.uint8]:
        size, values = self.job.size, vtk.vtkUnsignedCharArray()
        self.window.GetPixelData(0, 0, size - 1, size - 1, 0, values, 0)
        return np.array(numpy_support.vtk_to_numpy(values).reshape(size, size, 3)[::-1])

    def describe(self) -> tuple[str, str]:
        renderer = re.search(r"OpenGL renderer string:\s*(.*)", self.window.ReportCapabilities())
        return vtk.vtkVersion.GetVTKVersion(), renderer[1] if renderer else "unknown"


if __name__ == "__main__":
    serve(Vtk)
