pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
pkg_check_modules(VTERM REQUIRED IMPORTED_TARGET vterm)
pkg_check_modules(CHAFA REQUIRED IMPORTED_TARGET chafa)

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${sources})
target_link_libraries(test_support PUBLIC ttyscape_server PkgConfig::VTERM)

# The end-to-end tests load this into Python, which has no sanitizer runtime.
add_library(screen MODULE support/screen.c)
target_include_directories(screen PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(screen PRIVATE PkgConfig::VTERM)
set_target_properties(screen PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS ""
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Makes a program of each FOLDER/*_SUFFIX.c that is not in `skipped`, and lists their names in
# `programs`.
function(add_programs folder suffix)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_${suffix}.c)
  set(names "")
  foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    if(name IN_LIST skipped)
      continue()
    endif()
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support ${ARGN})
    list(APPEND names ${name})
  endforeach()
  set(programs ${names} PARENT_SCOPE)
endfunction()

add_programs(unit test PkgConfig::CMOCKA)
foreach(name ${programs})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS unit TIMEOUT 300)
endforeach()

# These run again on PostgreSQL.
foreach(name store_test store_limits_test store_sharing_test desk_test)
  add_test(NAME ${name}_postgres COMMAND /usr/bin/python3 -B -m harness.postgres $<TARGET_FILE:${name}>
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/e2e)
  set_tests_properties(${name}_postgres PROPERTIES LABELS unit TIMEOUT 300
                       ENVIRONMENT TTYSCAPE_BUILD=${PROJECT_BINARY_DIR})
endforeach()

get_directory_property(link_options LINK_OPTIONS)
add_test(NAME library COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-library ${PROJECT_BINARY_DIR}
                              ${CMAKE_C_COMPILER} ${link_options})

file(GLOB sources CONFIGURE_DEPENDS bench/*.c)
list(FILTER sources EXCLUDE REGEX "_bench\\.c$")
if(sources)
  add_library(bench_support STATIC ${sources})
  target_link_libraries(bench_support PUBLIC test_support PkgConfig::CHAFA)
  find_library(EMBREE embree3)
  if(NOT EMBREE)
    message(STATUS "Embree 3 was not found, so rays_bench is left out")
    set(skipped rays_bench)
  endif()
  add_programs(bench bench bench_support)
  target_compile_definitions(balancer_bench PRIVATE
                             BALANCER_CONFIG="${PROJECT_SOURCE_DIR}/deploy/cluster/haproxy.cfg")
  if(EMBREE)
    target_link_libraries(rays_bench PRIVATE ${EMBREE})
  endif()
endif()

if(TTYSCAPE_FUZZ)
  add_programs(fuzz fuzz -fsanitize=fuzzer)
endif()
