if(NOT TARGET DaliDynamics::Cairo)
  return()
endif()

# Other people's readers check what the adaptor writes.
find_package(GIF)
find_package(EXPAT)
if(NOT GIF_FOUND OR NOT EXPAT_FOUND)
  message(WARNING "No tests of the Cairo adaptor: they need libgif-dev and libexpat1-dev")
  return()
endif()
pkg_check_modules(TestPango REQUIRED IMPORTED_TARGET pangocairo)
add_subject_tests(DaliDynamics::Cairo GIF::GIF EXPAT::EXPAT PkgConfig::TestPango)
