pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
                  libuv libssh>=0.10 sqlite3>=3.35 libpq inih jansson stb libdeflate libwebsockets)
pkg_check_modules(SYSTEMD IMPORTED_TARGET libsystemd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/cli/main\\.c$")

# Everything but main(), so that tests can link it.
add_library(ttyscape_server STATIC ${sources})
target_compile_options(ttyscape_server PRIVATE ${PRODUCT_FLAGS} -fstack-protector-strong)
target_compile_definitions(ttyscape_server PUBLIC TTYSCAPE_VERSION="${PROJECT_VERSION}")
# This leaves out libssh's oldest names, one of which is buffer_free.
target_compile_definitions(ttyscape_server PUBLIC LIBSSH_LEGACY_0_4)
target_link_libraries(ttyscape_server PUBLIC ttyscape_common ttyscape_web_assets PkgConfig::LIBRARIES)
if(SYSTEMD_FOUND)
  target_compile_definitions(ttyscape_server PRIVATE HAVE_SYSTEMD)
  target_link_libraries(ttyscape_server PUBLIC PkgConfig::SYSTEMD)
endif()

add_executable(ttyscape cli/main.c)
target_compile_options(ttyscape PRIVATE ${PRODUCT_FLAGS})
target_link_libraries(ttyscape PRIVATE ttyscape_server)
install(TARGETS ttyscape)
