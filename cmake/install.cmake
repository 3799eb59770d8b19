# What `cmake --install` puts in place, and the Debian package that CPack makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The command finds the library wherever the prefix is.
file(RELATIVE_PATH library_from_command "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set_target_properties(jitai_command PROPERTIES INSTALL_RPATH "$ORIGIN/${library_from_command}")
set_target_properties(jitai PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

install(TARGETS jitai_command)
install(TARGETS jitai EXPORT jitai INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/jitai.h TYPE INCLUDE)

write_basic_package_version_file(jitai-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT jitai NAMESPACE jitai:: FILE jitai-config.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/jitai)
install(FILES "${PROJECT_BINARY_DIR}/jitai-config-version.cmake"
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/jitai)

file(RELATIVE_PATH headers_from_library "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/jitai.pc.in jitai.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/jitai.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

function(add_man_page page language folder)
  add_custom_command(OUTPUT ${page}
                     COMMAND ${CMAKE_COMMAND} -DJITAI=$<TARGET_FILE:jitai_command> -DPAGE=${page}
                             -DLANGUAGE=${language} -DVERSION=${PROJECT_VERSION}
                             -P "${PROJECT_SOURCE_DIR}/cmake/manual.cmake"
                     DEPENDS jitai_command cmake/manual.cmake cli/${page}.in VERBATIM)
  install(FILES "${PROJECT_BINARY_DIR}/${page}" RENAME jitai.1
          DESTINATION ${CMAKE_INSTALL_MANDIR}/${folder})
endfunction()
add_man_page(jitai.1 en man1)
add_man_page(jitai.ja.1 ja ja/man1)
add_custom_target(manual ALL DEPENDS jitai.1 jitai.ja.1)
install(FILES cli/completion.bash RENAME jitai
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES LICENSE models/NOTICE README.md README.ja.md CHANGELOG.md TYPE DOC)
install(DIRECTORY LICENSES docs examples TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The jitai project")
set(CPACK_PACKAGE_DESCRIPTION
    "A workbench, a command and a C library that count the causes told in reports.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION text)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libmicrohttpd12, mecab-jumandic-utf8")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgsf-1-114, libpoppler-glib8, poppler-data")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${PROJECT_SOURCE_DIR}/cmake/triggers")
include(CPack)
