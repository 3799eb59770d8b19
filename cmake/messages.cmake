# Turns the gettext catalogue into rows for src/base/translate.c. Its strings are C's already.
set(catalogue ${PROJECT_SOURCE_DIR}/po/ja.po)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${catalogue})
file(READ ${catalogue} rows)
string(REGEX REPLACE "\n#[^\n]*" "" rows "\n${rows}")
string(REGEX REPLACE "<(PRI[a-z0-9]+)>" "\" \\1 \"" rows "${rows}")
string(REGEX REPLACE "\nmsgid ([^\n]*(\n\"[^\n]*)*)" "\n{\\1," rows "${rows}")
string(REGEX REPLACE "\nmsgid_plural ([^\n]*(\n\"[^\n]*)*)" " \\1," rows "${rows}")
string(REGEX REPLACE "\nmsgstr[^ ]* ([^\n]*(\n\"[^\n]*)*)" " .japanese = \\1}," rows "${rows}")
file(WRITE ${PROJECT_BINARY_DIR}/po/ja.new "${rows}")
configure_file(${PROJECT_BINARY_DIR}/po/ja.new po/ja.inc COPYONLY) # only if it has changed
set_property(SOURCE src/base/translate.c APPEND PROPERTY INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/po)
