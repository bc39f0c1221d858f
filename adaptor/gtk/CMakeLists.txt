if(PKG_CONFIG_FOUND)
  pkg_check_modules(DaliDynamicsGtk4 QUIET IMPORTED_TARGET gtk4>=4.6)
endif()
if(NOT DaliDynamicsGtk4_FOUND)
  message(STATUS "No GTK adaptor: it needs pkg-config and libgtk-4-dev")
  return()
endif()

# Always shared, since other languages load it. A static core stays private, as in the Qt adaptor.
add_adaptor(Gtk SHARED)
target_sources(DaliDynamicsGtk PRIVATE ../common/host.cpp)
target_link_options(DaliDynamicsGtk PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
target_compile_definitions(DaliDynamicsGtk PRIVATE GDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_6)
target_link_libraries(DaliDynamicsGtk PUBLIC PkgConfig::DaliDynamicsGtk4)

if(DALI_DYNAMICS_INSTALL)
  file(RELATIVE_PATH libdir_to_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(dali-dynamics-gtk.pc.in dali-dynamics-gtk.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/dali-dynamics-gtk.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
          COMPONENT Gtk)
endif()

pkg_check_modules(DaliDynamicsIntrospection QUIET gobject-introspection-1.0)
if(NOT DaliDynamicsIntrospection_FOUND OR CMAKE_CROSSCOMPILING)
  message(STATUS "No typelib for the GTK adaptor: it needs libgirepository1.0-dev")
  return()
endif()
pkg_get_variable(scanner gobject-introspection-1.0 g_ir_scanner)
pkg_get_variable(compiler gobject-introspection-1.0 g_ir_compiler)
set(header dali-dynamics/gtk/dali-dynamics-gtk.h)
set(name ${CMAKE_CURRENT_BINARY_DIR}/DaliDynamics-1.0)
add_custom_command(OUTPUT ${name}.gir ${name}.typelib
  COMMAND ${scanner} --quiet --warn-all --warn-error --no-libtool --namespace DaliDynamics --nsversion 1.0
          --symbol-prefix dali_dynamics --include Gtk-4.0 --pkg gtk4 --pkg-export dali-dynamics-gtk --c-include ${header}
          --library dali-dynamics-gtk --library-path $<TARGET_FILE_DIR:DaliDynamicsGtk> --output ${name}.gir
          ${CMAKE_CURRENT_SOURCE_DIR}/include/${header}
  COMMAND ${compiler} ${name}.gir --output ${name}.typelib
  DEPENDS DaliDynamicsGtk include/${header} VERBATIM)
add_custom_target(dali-dynamics-typelib ALL DEPENDS ${name}.typelib)
if(DALI_DYNAMICS_INSTALL)
  install(FILES ${name}.gir DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/gir-1.0 COMPONENT Gtk)
  install(FILES ${name}.typelib DESTINATION ${CMAKE_INSTALL_LIBDIR}/girepository-1.0 COMPONENT Gtk)
endif()
