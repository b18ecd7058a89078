# Each tests/fuzz/NAME.c is a libFuzzer program, fuzz_NAME. tools/fuzz builds them with Clang and runs them.
find_library(HG_ASSIMP_LIBRARY assimp REQUIRED)
add_library(fuzz_support STATIC src/io/absent.c src/io/drivers.c src/io/file.c src/io/radiance.c apps/cli/options.c)
target_compile_definitions(fuzz_support PRIVATE "HG_SOFTWARE_DRIVER=\"${HG_SOFTWARE_DRIVER}\"")
target_link_libraries(fuzz_support PUBLIC hearthglass_internal)

file(GLOB fuzz_sources CONFIGURE_DEPENDS tests/fuzz/*.c)
foreach(source IN LISTS fuzz_sources)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(fuzz_${name} "${source}")
    target_link_libraries(fuzz_${name} PRIVATE fuzz_support -fsanitize=fuzzer)
endforeach()
target_link_libraries(fuzz_mesh PRIVATE "${HG_ASSIMP_LIBRARY}")
