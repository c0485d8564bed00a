# One at a time, or a library from another prefix would be looked for in the others' folders too.
foreach(module libssh>=0.10 libwebsockets libuv sqlite3>=3.35 libpq inih jansson stb libdeflate)
  string(REGEX REPLACE ">=.*" "" name ${module})
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET ${module})
  list(APPEND libraries PkgConfig::${name})
endforeach()
pkg_check_modules(SYSTEMD IMPORTED_TARGET libsystemd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/cli/main\\.c$")

# Everything but main(), so that tests can link it.
add_library(ttyscape_server STATIC ${sources})
target_compile_options(ttyscape_server PRIVATE ${PRODUCT_FLAGS} -fstack-protector-strong)
target_compile_definitions(ttyscape_server PUBLIC TTYSCAPE_VERSION="${PROJECT_VERSION}")
# This leaves out libssh's oldest names, one of which is buffer_free.
target_compile_definitions(ttyscape_server PUBLIC LIBSSH_LEGACY_0_4)
target_link_libraries(ttyscape_server PUBLIC ttyscape_common ttyscape_web_assets ${libraries})
if(SYSTEMD_FOUND)
  target_compile_definitions(ttyscape_server PRIVATE HAVE_SYSTEMD)
  target_link_libraries(ttyscape_server PUBLIC PkgConfig::SYSTEMD)
endif()

add_executable(ttyscape cli/main.c)
target_compile_options(ttyscape PRIVATE ${PRODUCT_FLAGS})
target_link_libraries(ttyscape PRIVATE ttyscape_server)
install(TARGETS ttyscape)
