# The manual page, shell completion and sample configuration come from the program's own tables.
file(GLOB sources CONFIGURE_DEPENDS manual/*.c)
add_executable(ttyscape_describe ${sources})
target_compile_options(ttyscape_describe PRIVATE ${PRODUCT_FLAGS})
target_link_libraries(ttyscape_describe PRIVATE ttyscape_server)

set(made ${CMAKE_CURRENT_BINARY_DIR})
set(documents ${made}/ttyscape.1 ${made}/ttyscape.bash ${made}/ttyscape.ini)
add_custom_command(OUTPUT ${documents} COMMAND ttyscape_describe ${documents}
                   DEPENDS ttyscape_describe VERBATIM)
add_custom_command(OUTPUT ${made}/ttyscape.1.gz COMMAND gzip -9nkf ${made}/ttyscape.1
                   DEPENDS ${made}/ttyscape.1 VERBATIM)
add_custom_target(documents ALL DEPENDS ${documents} ${made}/ttyscape.1.gz)

install(FILES ${made}/ttyscape.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/ttyscape.bash RENAME ttyscape
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${made}/ttyscape.ini DESTINATION ${CMAKE_INSTALL_DOCDIR}/example)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR}
        FILES_MATCHING PATTERN *.md)
install(DIRECTORY systemd/ DESTINATION lib/systemd/system)
# Only the package writes in /etc, where dpkg protects the operator's changes.
install(FILES ${made}/ttyscape.ini DESTINATION /etc/ttyscape COMPONENT etc EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};${PROJECT_NAME};ALL;/"
                                 "${PROJECT_BINARY_DIR};${PROJECT_NAME};etc;/")
set(CPACK_MONOLITHIC_INSTALL ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The ttyscape authors" CACHE STRING "The package's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION "A server that shows a flight over a generated landscape, and a \
rooftop\nrunner, to anyone with a telnet or SSH client, curl or a browser.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA debian/*)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
