# The version of the analysis is a hash of every file that decides what a knowledge base holds, so
# that it changes by itself. Included, this file adds the step; run as a script, it is the step.
if(CMAKE_SCRIPT_MODE_FILE)
  foreach(file ${FILES})
    file(SHA256 ${file} hash)
    string(APPEND hashes ${hash})
  endforeach()
  string(SHA256 hash "${hashes}")
  string(SUBSTRING ${hash} 0 16 version)
  file(WRITE ${OUTPUT} "/* From ${FILES} */\n#include \"store/provenance.h\"\n"
                       "const char *analysis_version(void) { return \"${version}\"; }\n")
  return()
endif()

file(GLOB_RECURSE analysis_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     src/* models/* language/*)
list(FILTER analysis_files EXCLUDE REGEX "^src/(api|input|output|query|serve|workbench)/")
set(analysis_version_source ${PROJECT_BINARY_DIR}/analysis_version.c)
add_custom_command(
  OUTPUT ${analysis_version_source}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${analysis_files}" -DOUTPUT=${analysis_version_source}
          -P ${CMAKE_CURRENT_LIST_FILE}
  DEPENDS ${analysis_files}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Hashing the analysis"
  VERBATIM)
