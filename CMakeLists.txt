cmake_minimum_required(VERSION 3.18)
file(STRINGS include/jitai.h version REGEX "define JITAI_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(jitai VERSION ${version} LANGUAGES NONE
        DESCRIPTION "Finds what tends to lead to what in Japanese documents")
include(cmake/dependencies.cmake)

option(JITAI_TESTS "Build the unit tests" OFF)
option(JITAI_SANITIZE "Build with ASan and UBSan, and make warnings errors" OFF)
option(JITAI_FUZZ "With JITAI_TESTS and clang, build the libFuzzer targets" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wno-missing-field-initializers -ffp-contract=off)
# Ubuntu 22.04 has GLib 2.72, so what is newer gives a warning.
add_compile_definitions(_GNU_SOURCE GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72
                        GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_72)
include(cmake/optimize.cmake)
if(JITAI_SANITIZE)
  add_compile_options(-Werror -fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(JITAI_FUZZ)
  add_compile_options(-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
include(cmake/analysis_version.cmake)
include(cmake/messages.cmake)
add_library(jitai_objects OBJECT ${library_sources} ${analysis_version_source})
target_include_directories(jitai_objects PUBLIC include src)
target_compile_definitions(jitai_objects PRIVATE JITAI_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(jitai_objects PUBLIC jitai_dependencies)
set_source_files_properties(src/input/bytes/compound.c src/input/pdf/pdf.c
                            PROPERTIES COMPILE_OPTIONS "${late_library_options}")

# Each builtin.c takes files into the library with EMBED, which the compiler's dependency scan misses.
file(GLOB embedded_files CONFIGURE_DEPENDS language/*.txt models/*.* web/*.* src/store/*.sql)
file(GLOB_RECURSE embedding_sources src/*builtin.c)
set_source_files_properties(${embedding_sources} PROPERTIES OBJECT_DEPENDS "${embedded_files}"
                            COMPILE_OPTIONS -fno-lto) # the linker would part EMBED's two halves

add_library(jitai SHARED)
target_link_libraries(jitai PRIVATE jitai_objects)
target_link_options(jitai PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
target_include_directories(jitai INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

file(GLOB command_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(jitai_command ${command_sources})
set_target_properties(jitai_command PROPERTIES OUTPUT_NAME jitai)
target_link_libraries(jitai_command PRIVATE jitai PkgConfig::glib-2.0)

if(SKBUILD)
  # A wheel holds the library and the command inside the Python package.
  set(library_destination jitai/native)
  set_target_properties(jitai_command PROPERTIES INSTALL_RPATH "$ORIGIN")
  install(TARGETS jitai jitai_command DESTINATION ${library_destination})
  install(FILES packages.txt DESTINATION ${library_destination})
else()
  include(cmake/install.cmake)
  set(library_destination ${CMAKE_INSTALL_LIBDIR})
endif()
include(cmake/dictionary.cmake)

if(JITAI_TESTS)
  enable_testing()
  pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
  # Unit tests reach past the public header, so they link the objects, through an archive.
  add_library(jitai_archive STATIC $<TARGET_OBJECTS:jitai_objects>)
  target_include_directories(jitai_archive PUBLIC include src)
  target_link_libraries(jitai_archive PUBLIC jitai_dependencies)
  add_executable(describe_pairs training/pairs/describe.c)
  target_link_libraries(describe_pairs PRIVATE jitai_archive)
  file(GLOB link_training CONFIGURE_DEPENDS training/links/*.c)
  add_executable(train_links ${link_training})
  target_link_libraries(train_links PRIVATE jitai_archive)
  add_executable(describe_concepts training/concepts/describe.c)
  target_link_libraries(describe_concepts PRIVATE jitai_archive)
  add_subdirectory(fuzz)
  file(GLOB unit_tests CONFIGURE_DEPENDS tests/unit/test_*.c)
  foreach(source ${unit_tests})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE jitai_archive PkgConfig::CMOCKA)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT LANGUAGE=en)
  endforeach()
endif()
