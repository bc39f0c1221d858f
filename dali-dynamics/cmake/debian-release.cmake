# Sets `result` to the dependencies that hold a package to the release that is installed: "3.06+dfsg-4" gives
# "package (>= 3.06), package (<< 3.7)". Where dpkg does not know the package, it is only named.
function(depend_on_installed_release package result)
  execute_process(COMMAND dpkg-query --show "--showformat=\${Version}" ${package} OUTPUT_VARIABLE version ERROR_QUIET)
  if(version MATCHES "^(([0-9]+:)?[0-9]+)\\.([0-9]+)")
    math(EXPR next "${CMAKE_MATCH_3} + 1")
    set(${result} "${package} (>= ${CMAKE_MATCH_0}), ${package} (<< ${CMAKE_MATCH_1}.${next})" PARENT_SCOPE)
  else()
    set(${result} ${package} PARENT_SCOPE)
  endif()
endfunction()
