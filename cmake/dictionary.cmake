# Makes a copy of the JUMAN dictionary that tags in less time; see tools/prune_dictionary.c.
# The library looks for the copy beside itself, and takes the installed dictionary without it.
set(JITAI_DICTIONARY /var/lib/mecab/dic/juman-utf8 CACHE PATH "MeCab's JUMAN dictionary, in UTF-8")
option(JITAI_PRUNE_DICTIONARY "Build a faster copy of the dictionary (140 MB)" ON)
set(pruned_name jitai-dictionary)
set_property(SOURCE src/syntax/dictionary.c APPEND PROPERTY COMPILE_DEFINITIONS
             INSTALLED_DICTIONARY="${JITAI_DICTIONARY}" PRUNED_DICTIONARY="${pruned_name}")

if(JITAI_PRUNE_DICTIONARY AND EXISTS "${JITAI_DICTIONARY}/sys.dic" AND NOT CMAKE_CROSSCOMPILING)
  add_executable(prune_dictionary tools/prune_dictionary.c tools/prune_words.c
                 tools/renumber_contexts.c)
  target_include_directories(prune_dictionary PRIVATE src)
  target_link_libraries(prune_dictionary PRIVATE PkgConfig::glib-2.0 m)
  add_custom_command(OUTPUT ${pruned_name}/sys.dic
                     COMMAND ${CMAKE_COMMAND} -E make_directory ${pruned_name}
                     COMMAND ${CMAKE_COMMAND} -E rm -f ${pruned_name}/sys.dic
                     COMMAND prune_dictionary "${JITAI_DICTIONARY}" ${pruned_name}
                     DEPENDS prune_dictionary "${JITAI_DICTIONARY}/sys.dic" VERBATIM)
  add_custom_target(pruned_dictionary DEPENDS ${pruned_name}/sys.dic)
  add_dependencies(jitai pruned_dictionary)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/${pruned_name}" DESTINATION ${library_destination})
  # The dictionary's licence asks that its notice go with every copy.
  install(FILES LICENSES/juman-dictionary.txt RENAME copyright
          DESTINATION ${library_destination}/${pruned_name})
endif()
