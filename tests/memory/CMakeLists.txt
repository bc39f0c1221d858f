# These tests stand in front of glibc's malloc, which is the place that a sanitizer needs for itself.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(mallinfo2 malloc.h HAVE_MALLINFO2)
get_directory_property(options COMPILE_OPTIONS)
if(HAVE_MALLINFO2 AND NOT "${CMAKE_CXX_FLAGS};${options}" MATCHES "-fsanitize")
  add_subject_tests()
endif()
