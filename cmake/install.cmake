# No installed file holds the prefix, so the tree can be moved.
set(pages "")
file(GLOB templates CONFIGURE_DEPENDS packaging/man/*)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/man)
foreach(template ${templates})
    get_filename_component(name ${template} NAME)
    string(REGEX MATCH "[0-9]$" section ${name})
    set(page ${PROJECT_BINARY_DIR}/man/${name})
    add_custom_command(OUTPUT ${page}.gz DEPENDS vitrine ${template} VERBATIM
                       COMMAND vitrine manual ${template} -o ${page}
                       COMMAND gzip -9nf ${page})
    list(APPEND pages ${page}.gz)
    install(FILES ${page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
endforeach()
add_custom_target(man-pages ALL DEPENDS ${pages})

set(share ${CMAKE_INSTALL_DATADIR})
install(TARGETS vitrine vitrine-console)
install(FILES packaging/vitrine.service DESTINATION lib/systemd/user)
install(FILES packaging/vitrine.desktop DESTINATION ${share}/applications)
install(FILES packaging/vitrine.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
foreach(program vitrine vitrine-console)
    install(FILES packaging/completion/vitrine.bash DESTINATION ${share}/bash-completion/completions RENAME ${program})
    install(FILES packaging/completion/vitrine.fish DESTINATION ${share}/fish/vendor_completions.d RENAME ${program}.fish)
endforeach()
# Debian's zsh looks in the first under /usr/local, and only in the second under /usr.
foreach(folder site-functions vendor-completions)
    install(FILES packaging/completion/vitrine.zsh DESTINATION ${share}/zsh/${folder} RENAME _vitrine)
endforeach()

# The manual links to the bundled files, which are also the examples to copy.
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs configs datasets DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES packaging/film.slurm DESTINATION ${CMAKE_INSTALL_DOCDIR}/packaging)
file(READ LICENSE licence)
file(CONFIGURE OUTPUT copyright @ONLY CONTENT
     "@licence@\nThe program holds the font DejaVu Sans, which carries its own copyright notice and licence.\n")
install(FILES ${PROJECT_BINARY_DIR}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(TARGET vitrine-mpi)
    install(TARGETS vitrine-mpi DESTINATION ${module_folder} COMPONENT mpi)
    install(FILES ${PROJECT_BINARY_DIR}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}-mpi COMPONENT mpi)
endif()
