function(vitrine_sources target folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.c)
    target_sources(${target} PRIVATE ${sources})
    target_link_libraries(${target} PUBLIC ${ARGN})
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes
                           -Wmissing-prototypes -Wformat=2 -Wvla $<$<BOOL:${VITRINE_STRICT}>:-Werror>)

    # An include root that holds this folder alone: "cube/cube.h" resolves only for targets that link cube.
    get_filename_component(name ${folder} NAME)
    set(root ${PROJECT_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${root})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${root}/${name} SYMBOLIC)
    target_include_directories(${target} PUBLIC ${root})
endfunction()

# A library named after its folder, linking the remaining arguments.
function(vitrine_layer folder)
    get_filename_component(name ${folder} NAME)
    add_library(${name} STATIC)
    # Otherwise a function of ours would replace any of that name inside a library, such as cfitsio's file_read.
    target_link_options(${name} INTERFACE LINKER:--exclude-libs=lib${name}.a)
    vitrine_sources(${name} ${folder} ${ARGN})
endfunction()

function(vitrine_program name folder)
    add_executable(${name})
    vitrine_sources(${name} ${folder} ${ARGN})
endfunction()
