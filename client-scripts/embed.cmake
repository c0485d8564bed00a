# Usage: cmake -D "ASSETS=PATH=FILE;..." -D OUTPUT=FILE.c -P embed.cmake
# Writes the table that server/net/web_assets.h declares.

set(type.html "text/html; charset=utf-8")
set(type.css "text/css; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.mjs ${type.js})
set(type.svg "image/svg+xml")
set(type "text/plain; charset=utf-8")

foreach(asset IN LISTS ASSETS)
  string(REGEX MATCH "^([^=]*)=(.*)$" asset "${asset}")
  set(path "${CMAKE_MATCH_1}")
  set(file "${CMAKE_MATCH_2}")
  string(MAKE_C_IDENTIFIER "file${path}" name)
  cmake_path(GET file EXTENSION LAST_ONLY ending)
  file(SHA1 "${file}" hash)
  set(gzipped "${OUTPUT}.${name}.gz")
  execute_process(COMMAND gzip -9n INPUT_FILE "${file}" OUTPUT_FILE "${gzipped}"
                  COMMAND_ERROR_IS_FATAL ANY)
  string(APPEND arrays "static const uint8_t ${name}[] = {\n#embed \"${file}\"\n};\n"
                       "static const uint8_t ${name}_gz[] = {\n#embed \"${gzipped}\"\n};\n")
  string(APPEND rows "{\"${path}\", \"${type${ending}}\", \"W/\\\"${hash}\\\"\", "
                     "${name}, sizeof ${name}, ${name}_gz, sizeof ${name}_gz},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"server/net/web_assets.h\"\n${arrays}"
                       "const WebAsset WEB_ASSETS[] = {\n${rows}{}};\n")
