# Two Debian packages, so that only those who want Open MPI get it.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "Vitrine developers <vitrine@localhost>" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "3D data cubes in a headset, on a stereo wall or on a dome")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_MAIN_PACKAGE_NAME vitrine)
set(CPACK_DEBIAN_MAIN_DESCRIPTION "Vitrine ray-casts FITS cubes and models of nebulae, and runs shows of them.
It is steered from a terminal.")
# What is loaded or read at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_MAIN_PACKAGE_DEPENDS "libgl1, libgl1-mesa-dri, ca-certificates")
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS "ffmpeg, vitrine-mpi, bash-completion")

set(CPACK_DEBIAN_MPI_PACKAGE_NAME vitrine-mpi)
set(CPACK_DEBIAN_MPI_DESCRIPTION "This module lets many machines share a film or drive one venue, with Open MPI.")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "vitrine (= ${PROJECT_VERSION}), openmpi-bin")

include(CPack)
