# Compiles the web page and the console client into the program, with xterm.js from npm.

set(fetched ${CMAKE_CURRENT_BINARY_DIR}/npm)
set(xterm ${fetched}/node_modules/@xterm/xterm)
set(FETCH_SECONDS 120)

# Sets `problem` if xterm.js cannot be had. A failure is tried again when CMake next runs.
function(fetch_xterm)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS package-lock.json)
  file(SHA1 ${CMAKE_CURRENT_SOURCE_DIR}/package-lock.json hash)
  set(stamp ${fetched}/node_modules/${hash})
  if(EXISTS ${stamp})
    return()
  endif()
  find_program(TTYSCAPE_NPM npm DOC "The npm that fetches xterm.js")
  if(NOT TTYSCAPE_NPM)
    set(problem "npm is not installed" PARENT_SCOPE)
    return()
  endif()
  configure_file(package.json ${fetched}/package.json COPYONLY)
  configure_file(package-lock.json ${fetched}/package-lock.json COPYONLY)
  execute_process(COMMAND ${TTYSCAPE_NPM} ci --ignore-scripts --omit=dev --prefer-offline --no-audit
                          --no-fund --no-update-notifier --fetch-retries=1 --loglevel=error
                  WORKING_DIRECTORY ${fetched} TIMEOUT ${FETCH_SECONDS} OUTPUT_QUIET
                  RESULT_VARIABLE failure)
  if(failure OR NOT EXISTS ${xterm}/lib/xterm.mjs)
    set(problem "npm could not fetch it (${failure})" PARENT_SCOPE)
    return()
  endif()
  file(TOUCH ${stamp})
endfunction()

set(web ${CMAKE_CURRENT_SOURCE_DIR}/web)
set(assets /console.js=${CMAKE_CURRENT_SOURCE_DIR}/console.js)
file(GLOB names CONFIGURE_DEPENDS RELATIVE ${web} web/*.js web/*.css web/*.svg)
foreach(name ${names})
  list(APPEND assets /assets/${name}=${web}/${name})
endforeach()

fetch_xterm()
if(problem)
  message(WARNING "The browser's terminal, xterm.js, is left out: ${problem}. Telnet, SSH and "
                  "curl work without it. To add it, run cmake again once npm works.")
  list(APPEND assets /=${web}/left-out.html /console=${web}/left-out.html)
  # Only the package installs this component.
  install(CODE "message(FATAL_ERROR [[The package needs xterm.js, but ${problem}.]])"
          COMPONENT etc EXCLUDE_FROM_ALL)
else()
  list(APPEND assets /=${web}/index.html /console=${web}/console.html
       /assets/xterm.js=${xterm}/lib/xterm.mjs /assets/xterm-license.txt=${xterm}/LICENSE)
  install(FILES ${xterm}/LICENSE RENAME copyright.xterm.js DESTINATION ${CMAKE_INSTALL_DOCDIR})
endif()

list(TRANSFORM assets REPLACE "^[^=]*=(.*)$" "\\1" OUTPUT_VARIABLE files)
set(table ${CMAKE_CURRENT_BINARY_DIR}/web_asset_table.c)
add_custom_command(OUTPUT ${table} DEPENDS embed.cmake ${files} VERBATIM
                   COMMAND ${CMAKE_COMMAND} "-DASSETS=${assets}" -DOUTPUT=${table}
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
add_library(ttyscape_web_assets STATIC ${table})
target_include_directories(ttyscape_web_assets PRIVATE ${PROJECT_SOURCE_DIR})
