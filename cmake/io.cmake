# src/io: files, and the libraries that know their formats.
find_package(PNG REQUIRED)

file(GLOB io_sources CONFIGURE_DEPENDS src/io/*.c)
add_library(hearthglass_io STATIC ${io_sources})
target_link_libraries(hearthglass_io PUBLIC hearthglass_internal PRIVATE PNG::PNG)
set_source_files_properties(src/io/drivers.c PROPERTIES COMPILE_DEFINITIONS "HG_SOFTWARE_DRIVER=\"${HG_SOFTWARE_DRIVER}\"")
