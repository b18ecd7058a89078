# A project of its own, as yours would be. It uses an installed Hearthglass, or with -DHEARTHGLASS_GIT=URL fetches and
# builds one.
cmake_minimum_required(VERSION 3.25)
project(HearthglassExamples C)

if(HEARTHGLASS_GIT)
    include(FetchContent)
    FetchContent_Declare(Hearthglass GIT_REPOSITORY "${HEARTHGLASS_GIT}" GIT_TAG main)
    FetchContent_MakeAvailable(Hearthglass)
else()
    find_package(Hearthglass REQUIRED)
endif()

foreach(example fire contacts host_device)
    add_executable(${example} ${example}.c)
    target_link_libraries(${example} PRIVATE Hearthglass::hearthglass)
endforeach()

# This one calls WebGPU itself. An installation carries the wgpu-native that it was built with.
find_path(WGPU_INCLUDE wgpu.h PATH_SUFFIXES hearthglass/webgpu webgpu REQUIRED)
find_library(WGPU_LIBRARY wgpu_native PATH_SUFFIXES hearthglass REQUIRED)
target_include_directories(host_device PRIVATE "${WGPU_INCLUDE}")
target_link_libraries(host_device PRIVATE "${WGPU_LIBRARY}")
