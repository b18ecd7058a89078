# The command line, with the file formats and validation cases that it uses.
enable_language(CXX)
include(cmake/io.cmake)

file(GLOB validate_sources CONFIGURE_DEPENDS apps/validate/*.c)
add_library(hearthglass_validate STATIC ${validate_sources})
target_link_libraries(hearthglass_validate PUBLIC hearthglass_io)
target_compile_options(hearthglass_validate PRIVATE -Wno-shadow)

file(GLOB cli_sources CONFIGURE_DEPENDS apps/cli/*.c)
add_executable(hearthglass_cli ${cli_sources})
set_target_properties(hearthglass_cli PROPERTIES OUTPUT_NAME hearthglass)
target_link_libraries(hearthglass_cli PRIVATE hearthglass_io hearthglass_validate)

if(NOT HG_PORTABLE)
    include(cmake/window.cmake)
    target_link_libraries(hearthglass_cli PRIVATE hearthglass_window)
endif()
