cmake_minimum_required(VERSION 3.25)
project(Hearthglass VERSION 0.1.0 LANGUAGES C DESCRIPTION "Real-time fire, sand, bodies, liquid and jelly on WebGPU")

option(HG_APPS "Build the command line" ${PROJECT_IS_TOP_LEVEL})
option(HG_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HG_PORTABLE "Leave the window and the large format libraries out of the command line" OFF)
option(HG_FUZZ "Build the libFuzzer targets, which need Clang" OFF)
option(HG_WERROR "Treat warnings as errors" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "Where libraries are installed")
endif()
include(GNUInstallDirs)
include(cmake/embed.cmake)

if(MSVC)
    add_compile_options(/W3 /utf-8)
else()
    # Fused multiply-adds would make the host's arithmetic differ between processors.
    add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off
                        $<$<BOOL:${HG_WERROR}>:-Werror>)
endif()

# ---- The library: every folder of src/ but io. It needs only WebGPU and libc. ----

file(GLOB library_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" src/*/*.c)
list(FILTER library_sources EXCLUDE REGEX "^src/io/")
if(EMSCRIPTEN)
    list(FILTER library_sources EXCLUDE REGEX "backend_native")
else()
    list(FILTER library_sources EXCLUDE REGEX "backend_web")
endif()
file(GLOB embedded CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" src/*/*.wgsl scenes/*.json bench/*.json)

add_library(hearthglass_objects OBJECT ${library_sources})
hg_embed(hearthglass_objects ${embedded})
target_include_directories(hearthglass_objects PRIVATE include src)
target_compile_definitions(hearthglass_objects PRIVATE HG_BUILDING)

add_library(hearthglass_static STATIC $<TARGET_OBJECTS:hearthglass_objects>)
target_include_directories(hearthglass_static PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")

# What the apps and tests link: the library with its private headers in reach.
add_library(hearthglass_internal INTERFACE)
target_include_directories(hearthglass_internal INTERFACE src apps)
target_link_libraries(hearthglass_internal INTERFACE hearthglass_static)

if(EMSCRIPTEN)
    include(cmake/web.cmake)
    return()
endif()

include(cmake/native.cmake)
if(HG_FUZZ)
    include(cmake/fuzz.cmake)
endif()
if(HG_APPS)
    include(cmake/apps.cmake)
    if(HG_TESTS)
        include(cmake/tests.cmake)
    endif()
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT HG_PORTABLE)
    include(cmake/install.cmake)
endif()
