# Links the library to wgpu-native, and makes its shared form.
find_path(HG_WGPU_INCLUDE wgpu.h PATH_SUFFIXES webgpu)
find_library(HG_WGPU_LIBRARY wgpu_native)
if(NOT HG_WGPU_INCLUDE OR NOT HG_WGPU_LIBRARY)
    message(FATAL_ERROR "Hearthglass needs wgpu-native 27. Install conda-forge's wgpu-native, or unpack its "
                        "release, and add that prefix to CMAKE_PREFIX_PATH.")
endif()
target_include_directories(hearthglass_objects SYSTEM PRIVATE "${HG_WGPU_INCLUDE}")
target_include_directories(hearthglass_internal SYSTEM INTERFACE "${HG_WGPU_INCLUDE}")

add_library(hearthglass_shared SHARED $<TARGET_OBJECTS:hearthglass_objects>)
add_library(Hearthglass::hearthglass ALIAS hearthglass_shared)
add_library(Hearthglass::hearthglass_static ALIAS hearthglass_static)
target_include_directories(hearthglass_shared PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
set_target_properties(hearthglass_shared PROPERTIES OUTPUT_NAME hearthglass EXPORT_NAME hearthglass
                                                    VERSION ${PROJECT_VERSION} SOVERSION 0)
if(NOT MSVC)
    set_target_properties(hearthglass_static PROPERTIES OUTPUT_NAME hearthglass)
endif()
get_filename_component(wgpu_name "${HG_WGPU_LIBRARY}" NAME)
foreach(target hearthglass_shared hearthglass_static)
    target_link_libraries(${target} PRIVATE "$<BUILD_INTERFACE:${HG_WGPU_LIBRARY}>" $<$<BOOL:${UNIX}>:m$<SEMICOLON>pthread>
                          "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/hearthglass/${wgpu_name}>")
endforeach()

# Mesa's software adapter, where the environment has one. Programs add it to the Vulkan loader's list.
file(GLOB HG_SOFTWARE_DRIVER "${HG_WGPU_INCLUDE}/../share/vulkan/icd.d/lvp_icd*.json")
if(HG_SOFTWARE_DRIVER)
    list(GET HG_SOFTWARE_DRIVER 0 HG_SOFTWARE_DRIVER)
    get_filename_component(HG_SOFTWARE_DRIVER "${HG_SOFTWARE_DRIVER}" ABSOLUTE)
endif()
