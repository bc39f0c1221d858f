if(NOT TARGET example-scenes)
  return()
endif()
add_subject_tests(example-scenes)
target_compile_definitions(examples-tests PRIVATE EXAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/examples")

add_test(NAME examples-default COMMAND example --folder ${CMAKE_CURRENT_BINARY_DIR} --scale 0.25)
add_test(NAME examples-stock COMMAND example collisions --stock --folder ${CMAKE_CURRENT_BINARY_DIR}/stock --scale 0.25)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/stock)
set_tests_properties(examples-default examples-stock PROPERTIES PASS_REGULAR_EXPRESSION
  "detected \\(impact force: [0-9].* ended\n.*The stage is idle: [^\n]*\nRecorded to /[^\n]*/collisions.gif\n$")
add_dependencies(examples-tests example)

# It fails if the pictures cannot be kept under their limit.
add_test(NAME examples-pictures COMMAND example pictures --folder ${CMAKE_CURRENT_BINARY_DIR})
