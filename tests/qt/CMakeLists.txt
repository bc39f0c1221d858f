if(NOT TARGET DaliDynamics::Qt)
  return()
endif()
find_package(Qt6 REQUIRED COMPONENTS Core)
find_program(QMLTESTRUNNER qmltestrunner HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS})
if(NOT QMLTESTRUNNER)
  message(WARNING "No tests of the Qt adaptor: they need qt6-declarative-dev-tools and qml6-module-qttest")
  return()
endif()

add_executable(qt-tests window-test.cpp)
target_link_libraries(qt-tests PRIVATE DaliDynamics::Qt GTest::gtest)
compile_as_test(qt-tests)
set(settings QT_QUICK_BACKEND=software QT_QUICK_CONTROLS_STYLE=Basic QML_DISABLE_DISK_CACHE=1)
add_display_test(qt-window QT_QPA_PLATFORM=xcb ${settings} $<TARGET_FILE:qt-tests> --gtest_brief=1)

# Qt's software renderer leaves stale pixels in layers.
add_display_test(qt-opengl QT_QPA_PLATFORM=xcb QT_QUICK_CONTROLS_STYLE=Basic QML_DISABLE_DISK_CACHE=1 ${QMLTESTRUNNER}
                 -import ${PROJECT_BINARY_DIR}/qml -input ${CMAKE_CURRENT_SOURCE_DIR}/opengl/lifting.qml)

add_dependencies(qt-tests dali-dynamics-qml)
add_test(NAME qt COMMAND ${QMLTESTRUNNER} -import ${PROJECT_BINARY_DIR}/qml -input ${CMAKE_CURRENT_SOURCE_DIR})
set(tests qt)
if(DALI_DYNAMICS_INSTALL)
  add_test(NAME qt-installed COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${PROJECT_BINARY_DIR}
                                     ${DALI_DYNAMICS_QML_FOLDER} ${QMLTESTRUNNER})
  list(APPEND tests qt-installed)
endif()
set_tests_properties(${tests} PROPERTIES TIMEOUT 600 ENVIRONMENT "QT_QPA_PLATFORM=offscreen;${settings}")
