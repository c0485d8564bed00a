file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *_kernel.c)
list(FILTER sources EXCLUDE REGEX "_kernel\\.c$")

add_library(ttyscape_common STATIC ${sources})
target_include_directories(ttyscape_common PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(ttyscape_common PRIVATE ${PRODUCT_FLAGS})
target_link_libraries(ttyscape_common PUBLIC m)

# Builds every *_kernel.c for one instruction set (see base/isa.h). Further arguments are flags.
function(add_kernels isa vector_bytes)
  if(NOT kernels)
    return()
  endif()
  add_library(kernels_${isa} OBJECT ${kernels})
  target_include_directories(kernels_${isa} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(kernels_${isa} PRIVATE KERNEL_ISA=${isa} KERNEL_BYTES=${vector_bytes})
  target_compile_options(kernels_${isa} PRIVATE ${PRODUCT_FLAGS} ${ARGN})
  target_sources(ttyscape_common PRIVATE $<TARGET_OBJECTS:kernels_${isa}>)
endfunction()

add_kernels(baseline 16)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set(avx2_flags -mavx2 -mfma -mbmi -mbmi2)
  add_kernels(avx2 32 ${avx2_flags})
  if(TTYSCAPE_MIMIC_AVX512)
    add_kernels(avx512 64)
    target_compile_definitions(ttyscape_common PRIVATE MIMIC_AVX512)
  else()
    add_kernels(avx512 64 ${avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl)
  endif()
endif()

# The library for scene authors. Its pkg-config file holds wherever the install is put.
set_target_properties(ttyscape_common PROPERTIES OUTPUT_NAME ttyscape)
file(RELATIVE_PATH includedir_from_libdir
     ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(ttyscape.pc.in ttyscape.pc @ONLY)
install(TARGETS ttyscape_common ARCHIVE COMPONENT library)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ttyscape.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     base/*.h canvas/*.h scenes/*.h scenes/scores/*.h stage/stage.h stage/figures.h
     term/encoder.h term/encoder/model.h term/encoder/glyphs.h term/savers.h term/effort.h
     world/world.h world/kind.h world/place.h world/climate.h world/hour.h)
# These are for *_kernel.c files, which only this build knows how to compile.
list(FILTER headers EXCLUDE REGEX "/(vector|lanes|noise|tint)\\.h$")
foreach(header ${headers})
  get_filename_component(folder ${header} DIRECTORY)
  install(FILES ${PROJECT_SOURCE_DIR}/${header}
          DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ttyscape/${folder} COMPONENT library)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/example/*.c)
add_executable(example ${sources})
target_compile_options(example PRIVATE ${PRODUCT_FLAGS})
target_link_libraries(example PRIVATE ttyscape_common)
install(FILES ${sources} DESTINATION ${CMAKE_INSTALL_DOCDIR}/example COMPONENT library)
