# These call the library's insides, which only a static library offers.
if(NOT BUILD_SHARED_LIBS)
  add_subject_tests(DaliDynamics::Bullet)
endif()
