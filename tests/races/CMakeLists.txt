file(STRINGS glib_order.c wrappers REGEX "^WRAP\\(")
list(TRANSFORM wrappers REPLACE "^WRAP\\([^,]+, ([a-z_]+),.*" "LINKER:--wrap=\\1")
target_sources(vitrine PRIVATE glib_order.c ../sanitizer.c)
target_link_options(vitrine PRIVATE ${wrappers})

# The function that picks a clone runs before the sanitizer is ready.
foreach(layer cube model)
    target_compile_options(${layer} PRIVATE "-Dtarget_clones(...)=noinline")
endforeach()
