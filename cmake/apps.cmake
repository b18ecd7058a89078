# The command line, with the file formats, validation cases and window that it uses.
enable_language(CXX)
include(cmake/io.cmake)

file(GLOB validate_sources CONFIGURE_DEPENDS apps/validate/*.c)
add_library(hearthglass_validate STATIC ${validate_sources})
target_link_libraries(hearthglass_validate PUBLIC hearthglass_io)

file(GLOB cli_sources CONFIGURE_DEPENDS apps/cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "(main|view)\\.c$")
add_library(hearthglass_commands OBJECT ${cli_sources})
target_link_libraries(hearthglass_commands PUBLIC hearthglass_io hearthglass_validate)

add_executable(hearthglass_cli apps/cli/main.c apps/cli/view.c)
set_target_properties(hearthglass_cli PROPERTIES OUTPUT_NAME hearthglass)
target_link_libraries(hearthglass_cli PRIVATE hearthglass_commands)
if(HG_PORTABLE)
    target_link_libraries(hearthglass_cli PRIVATE hearthglass_no_large_formats)
else()
    include(cmake/window.cmake)
    target_link_libraries(hearthglass_cli PRIVATE hearthglass_window hearthglass_large_formats)
endif()

# The same with no window, OpenEXR or OpenVDB, for `make portable`.
add_executable(hearthglass_portable EXCLUDE_FROM_ALL apps/cli/main.c apps/cli/view.c)
set_target_properties(hearthglass_portable PROPERTIES OUTPUT_NAME hearthglass RUNTIME_OUTPUT_DIRECTORY small)
target_link_libraries(hearthglass_portable PRIVATE hearthglass_commands hearthglass_no_large_formats)
