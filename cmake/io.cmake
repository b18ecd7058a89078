# src/io: files, and the libraries that know their formats.
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_library(HG_ASSIMP_LIBRARY assimp REQUIRED)
find_path(HG_ASSIMP_INCLUDE assimp/scene.h REQUIRED)

file(GLOB io_sources CONFIGURE_DEPENDS src/io/*.c src/io/*.cpp)
if(HG_PORTABLE)
    list(FILTER io_sources EXCLUDE REGEX "\\.cpp$")
else()
    list(FILTER io_sources EXCLUDE REGEX "absent\\.c$")
endif()
add_library(hearthglass_io STATIC ${io_sources})
target_include_directories(hearthglass_io SYSTEM PRIVATE "${HG_ASSIMP_INCLUDE}")
target_link_libraries(hearthglass_io PUBLIC hearthglass_internal Threads::Threads PRIVATE PNG::PNG "${HG_ASSIMP_LIBRARY}")
set_source_files_properties(src/io/drivers.c PROPERTIES COMPILE_DEFINITIONS
                            "HG_SOFTWARE_DRIVER=\"${HG_SOFTWARE_DRIVER}\"")

if(NOT HG_PORTABLE)
    find_package(OpenEXR REQUIRED)
    find_library(HG_OPENVDB_LIBRARY openvdb REQUIRED)
    find_library(HG_TBB_LIBRARY tbb REQUIRED)
    target_link_libraries(hearthglass_io PRIVATE OpenEXR::OpenEXR "${HG_OPENVDB_LIBRARY}" "${HG_TBB_LIBRARY}")
    # OpenVDB's templates take minutes to optimise fully, and the time goes to its own library anyway.
    set_source_files_properties(src/io/vdb.cpp PROPERTIES COMPILE_OPTIONS "-O1;-fno-sanitize=all")
endif()

find_program(HG_FFMPEG ffmpeg)
set_source_files_properties(src/io/video.c PROPERTIES COMPILE_DEFINITIONS "HG_FFMPEG=\"${HG_FFMPEG}\"")
