# Embeds text files in a target, as the table that src/core/files.h declares.
# Included, it defines hg_embed. Run as a script, it turns INPUT into the C array SYMBOL in OUTPUT.
if(CMAKE_SCRIPT_MODE_FILE)
    file(READ "${INPUT}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    file(WRITE "${OUTPUT}" "const unsigned char ${SYMBOL}[] = {${bytes}0};\n")
    return()
endif()

# Each file is known by its path from the project's root, less any leading "src/".
function(hg_embed target)
    set(paths ${ARGN})
    list(SORT paths)
    foreach(path IN LISTS paths)
        string(REGEX REPLACE "^src/" "" name "${path}")
        string(MAKE_C_IDENTIFIER "hg_file_${name}" symbol)
        set(output "${PROJECT_BINARY_DIR}/embedded/${symbol}.c")
        add_custom_command(
            OUTPUT "${output}"
            COMMAND "${CMAKE_COMMAND}" "-DINPUT=${PROJECT_SOURCE_DIR}/${path}" "-DOUTPUT=${output}"
                    "-DSYMBOL=${symbol}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            DEPENDS "${PROJECT_SOURCE_DIR}/${path}"
            VERBATIM)
        target_sources(${target} PRIVATE "${output}")
        string(APPEND declarations "extern const unsigned char ${symbol}[];\n")
        string(APPEND rows "{\"${name}\", (const char *)${symbol}},\n")
    endforeach()
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/embedded/table.c"
         CONTENT "#include \"core/files.h\"\n${declarations}const hg_file hg_files[] = {\n${rows}{0, 0}};\n")
    target_sources(${target} PRIVATE "${PROJECT_BINARY_DIR}/embedded/table.c")
endfunction()
