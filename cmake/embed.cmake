# Builds files into a target as `const struct embedded_file SYMBOL[]`, so that the programs work from any directory.
# The assembler reads them: no conversion step, and no limit on their size.
function(vitrine_embed target symbol)
    set(blobs "")
    set(rows "")
    set(index 0)
    foreach(path ${ARGN})
        get_filename_component(name ${path} NAME)
        set(label ${symbol}_${index})
        string(APPEND blobs
            "__asm__(\".pushsection .rodata\\n${label}: .incbin \\\"${path}\\\"\\n${label}_end: .byte 0\\n.popsection\");\n"
            "extern const char ${label}[], ${label}_end[];\n")
        string(APPEND rows "    {\"${name}\", ${label}, ${label}_end},\n")
        math(EXPR index "${index} + 1")
    endforeach()
    set(output ${PROJECT_BINARY_DIR}/${symbol}.c)
    file(CONFIGURE OUTPUT ${output} @ONLY CONTENT
         "#include \"base/embedded.h\"\n@blobs@const struct embedded_file @symbol@[] = {\n@rows@    {0},\n};\n")
    set_source_files_properties(${output} PROPERTIES OBJECT_DEPENDS "${ARGN}")
    target_sources(${target} PRIVATE ${output})
endfunction()
