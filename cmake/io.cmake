# src/io: files, and the libraries that know their formats. A program links hearthglass_io, and with it either
# hearthglass_large_formats or hearthglass_no_large_formats.
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_library(HG_ASSIMP_LIBRARY assimp REQUIRED)
find_path(HG_ASSIMP_INCLUDE assimp/scene.h REQUIRED)
find_program(HG_FFMPEG ffmpeg)

file(GLOB io_sources CONFIGURE_DEPENDS src/io/*.c)
list(FILTER io_sources EXCLUDE REGEX "absent\\.c$")
add_library(hearthglass_io STATIC ${io_sources})
target_include_directories(hearthglass_io SYSTEM PRIVATE "${HG_ASSIMP_INCLUDE}")
target_link_libraries(hearthglass_io PUBLIC hearthglass_internal Threads::Threads PRIVATE PNG::PNG "${HG_ASSIMP_LIBRARY}")
set_source_files_properties(src/io/drivers.c PROPERTIES COMPILE_DEFINITIONS
                            "HG_SOFTWARE_DRIVER=\"${HG_SOFTWARE_DRIVER}\"")
set_source_files_properties(src/io/video.c PROPERTIES COMPILE_DEFINITIONS "HG_FFMPEG=\"${HG_FFMPEG}\"")

add_library(hearthglass_no_large_formats OBJECT src/io/absent.c)
target_link_libraries(hearthglass_no_large_formats PRIVATE hearthglass_io)

if(NOT HG_PORTABLE)
    find_package(OpenEXR REQUIRED)
    find_library(HG_OPENVDB_LIBRARY openvdb REQUIRED)
    find_library(HG_TBB_LIBRARY tbb REQUIRED)
    add_library(hearthglass_large_formats OBJECT src/io/exr.cpp src/io/vdb.cpp)
    target_link_libraries(hearthglass_large_formats PRIVATE hearthglass_io OpenEXR::OpenEXR "${HG_OPENVDB_LIBRARY}"
                                                            "${HG_TBB_LIBRARY}")
    # OpenVDB's templates take minutes to optimise fully, and the time goes to its own library anyway.
    set_source_files_properties(src/io/vdb.cpp PROPERTIES COMPILE_OPTIONS "-O1;-g0;-fno-sanitize=all")
endif()
