find_package(rapidcheck CONFIG QUIET)
if(rapidcheck_FOUND)
  add_subject_tests(rapidcheck)
endif()
