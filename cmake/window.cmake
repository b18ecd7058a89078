# apps/window: the sandbox in an SDL3 window, with Dear ImGui.
find_package(SDL3 REQUIRED CONFIG)
# Its CMake package would also link the window toolkits of back ends that are not used here.
find_library(HG_IMGUI_LIBRARY imgui REQUIRED)
find_path(HG_IMGUI_INCLUDE imgui.h REQUIRED)
# Without these two, ImGui's own typeface is used.
find_file(HG_FONT Ubuntu-R.ttf HINTS "${HG_IMGUI_INCLUDE}/../fonts" PATHS /usr/share/fonts/truetype/ubuntu)
find_file(HG_BOLD_FONT Ubuntu-M.ttf HINTS "${HG_IMGUI_INCLUDE}/../fonts" PATHS /usr/share/fonts/truetype/ubuntu)

file(GLOB window_sources CONFIGURE_DEPENDS apps/window/*.c apps/window/*.cpp)
add_library(hearthglass_window STATIC ${window_sources})
target_include_directories(hearthglass_window SYSTEM PRIVATE "${HG_IMGUI_INCLUDE}")
target_link_libraries(hearthglass_window PUBLIC hearthglass_io PRIVATE SDL3::SDL3 "${HG_IMGUI_LIBRARY}")
target_compile_definitions(hearthglass_window INTERFACE HG_HAS_WINDOW)
set_source_files_properties(apps/window/sheets.cpp PROPERTIES COMPILE_DEFINITIONS
                            "HG_SCENE_FOLDER=\"${PROJECT_SOURCE_DIR}/scenes\"")

# Defines the array `symbol`, and `symbol`_size, which is zero if the file was not found.
function(hg_embed_in_window symbol path)
    set(output "${PROJECT_BINARY_DIR}/embedded/${symbol}")
    if(path)
        file(SIZE "${path}" size)
        add_custom_command(
            OUTPUT "${output}.c"
            COMMAND "${CMAKE_COMMAND}" "-DINPUT=${path}" "-DOUTPUT=${output}.c" "-DSYMBOL=${symbol}"
                    -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
            DEPENDS "${path}"
            VERBATIM)
    else()
        set(size 0)
        file(CONFIGURE OUTPUT "${output}.c" CONTENT "const unsigned char ${symbol}[1];\n")
    endif()
    file(CONFIGURE OUTPUT "${output}_size.c" CONTENT "const int ${symbol}_size = ${size};\n")
    target_sources(hearthglass_window PRIVATE "${output}.c" "${output}_size.c")
endfunction()

hg_embed_in_window(hg_window_shader "${PROJECT_SOURCE_DIR}/apps/window/interface.wgsl")
hg_embed_in_window(hg_window_font "${HG_FONT}")
hg_embed_in_window(hg_window_bold_font "${HG_BOLD_FONT}")
