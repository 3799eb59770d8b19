# Compiler options that make a release build faster, where the compiler has them.
# Not with the tests: each would repeat the link-time work, and clang-tidy reads their options.
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT JITAI_TESTS)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION LANGUAGES C)
  add_compile_options(-fno-plt)
  # Across the whole library, GCC's usual budget runs out before the small hashes are inlined.
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    add_compile_options(--param=inline-unit-growth=300)
    add_link_options(--param=inline-unit-growth=300)
  endif()
  # On x86, GCC copies and clears structs with `rep`, which is slower to start than memcpy.
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    add_compile_options(-mstringop-strategy=libcall)
  endif()
endif()
