# Usage: cmake -D "ASSETS=PATH=FILE;..." -D OUTPUT=FILE.c -P embed.cmake
# Writes the table that server/net/web_assets.h declares.

set(type.html "text/html; charset=utf-8")
set(type.css "text/css; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.mjs ${type.js})
set(type.svg "image/svg+xml")
set(type "text/plain; charset=utf-8")

function(append_array name file)
  file(READ "${file}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  file(APPEND "${OUTPUT}.part" "static const uint8_t ${name}[] = {${bytes}};\n")
endfunction()

file(WRITE "${OUTPUT}.part" "#include \"server/net/web_assets.h\"\n")
foreach(asset IN LISTS ASSETS)
  string(REGEX MATCH "^([^=]*)=(.*)$" asset "${asset}")
  set(path "${CMAKE_MATCH_1}")
  set(file "${CMAKE_MATCH_2}")
  string(MAKE_C_IDENTIFIER "file${path}" name)
  get_filename_component(ending "${file}" LAST_EXT)
  file(SHA1 "${file}" hash)
  execute_process(COMMAND gzip -9n INPUT_FILE "${file}" OUTPUT_FILE "${OUTPUT}.gz"
                  RESULT_VARIABLE failure)
  if(failure)
    message(FATAL_ERROR "gzip could not compress ${file}: ${failure}")
  endif()
  append_array(${name} "${file}")
  append_array(${name}_gz "${OUTPUT}.gz")
  string(APPEND rows "{\"${path}\", \"${type${ending}}\", \"W/\\\"${hash}\\\"\", "
                     "${name}, sizeof ${name}, ${name}_gz, sizeof ${name}_gz},\n")
endforeach()
file(APPEND "${OUTPUT}.part" "const WebAsset WEB_ASSETS[] = {\n${rows}{0}};\n")
file(RENAME "${OUTPUT}.part" "${OUTPUT}")
