pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB sources CONFIGURE_DEPENDS test_*.c)
foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE control PkgConfig::CMOCKA)
    add_test(NAME ${name} COMMAND ${name})
endforeach()

add_executable(derive_cube derive_cube.c)
target_link_libraries(derive_cube PRIVATE cube)

add_executable(draw_caption draw_caption.c)
target_link_libraries(draw_caption PRIVATE control)

add_executable(dump_scenery dump_scenery.c)
target_link_libraries(dump_scenery PRIVATE show)

add_executable(measure_sources measure_sources.c)
target_link_libraries(measure_sources PRIVATE cube)

add_executable(random_states random_states.c)
target_link_libraries(random_states PRIVATE control)
