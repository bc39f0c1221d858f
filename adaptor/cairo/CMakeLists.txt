if(PKG_CONFIG_FOUND)
  pkg_check_modules(DaliDynamicsCairoApi QUIET IMPORTED_TARGET cairo)
  pkg_check_modules(DaliDynamicsCairoCodecs QUIET IMPORTED_TARGET pangocairo cgif)
endif()
if(NOT DaliDynamicsCairoApi_FOUND OR NOT DaliDynamicsCairoCodecs_FOUND)
  message(STATUS "No Cairo adaptor: it needs pkg-config, libcairo2-dev, libpango1.0-dev and libcgif-dev")
  return()
endif()

add_adaptor(Cairo)
target_link_libraries(DaliDynamicsCairo PUBLIC PkgConfig::DaliDynamicsCairoApi
                                        PRIVATE PkgConfig::DaliDynamicsCairoCodecs)
