# What `make install` and CPack deliver: the libraries with their headers and package files, and the program with
# everything that it needs to run outside the checkout.
include(CMakePackageConfigHelpers)
set(private_libraries "${CMAKE_INSTALL_LIBDIR}/hearthglass")
set(shared_data "${CMAKE_INSTALL_DATADIR}/hearthglass")

if(APPLE)
    set_target_properties(hearthglass_shared PROPERTIES INSTALL_RPATH "@loader_path/hearthglass")
else()
    set_target_properties(hearthglass_shared PROPERTIES INSTALL_RPATH "$ORIGIN/hearthglass")
endif()
install(TARGETS hearthglass_shared hearthglass_static EXPORT Hearthglass
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
# Conda's compilers add their own environment to the search path of all that they link.
find_program(HG_PATCHELF patchelf)
if(HG_PATCHELF AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(installed "\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_LIBDIR}/$<TARGET_FILE_NAME:hearthglass_shared>")
    install(CODE "execute_process(COMMAND \"${HG_PATCHELF}\" --set-rpath $ORIGIN/hearthglass \"${installed}\")")
endif()
install(DIRECTORY include/hearthglass TYPE INCLUDE)
# For a host that shares its device, and so must call the same wgpu-native.
file(GLOB wgpu_headers "${HG_WGPU_INCLUDE}/wgpu.h" "${HG_WGPU_INCLUDE}/webgpu.h")
install(FILES ${wgpu_headers} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/hearthglass/webgpu")
install(EXPORT Hearthglass NAMESPACE Hearthglass:: FILE HearthglassConfig.cmake
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/Hearthglass")
write_basic_package_version_file(HearthglassConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/HearthglassConfigVersion.cmake"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/Hearthglass")

file(RELATIVE_PATH pkgconfig_to_prefix "/prefix/${CMAKE_INSTALL_LIBDIR}/pkgconfig" "/prefix")
file(CONFIGURE OUTPUT hearthglass.pc @ONLY CONTENT [[
prefix=${pcfiledir}/@pkgconfig_to_prefix@
libdir=${prefix}/@CMAKE_INSTALL_LIBDIR@

Name: Hearthglass
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Cflags: -I${prefix}/@CMAKE_INSTALL_INCLUDEDIR@
Libs: -L${libdir} -Wl,-rpath,${libdir} -lhearthglass
Libs.private: -L${libdir}/hearthglass -Wl,-rpath,${libdir}/hearthglass -lwgpu_native -lm -lpthread
]])
install(FILES "${PROJECT_BINARY_DIR}/hearthglass.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES LICENSE README.md DESTINATION "${shared_data}")
install(DIRECTORY examples DESTINATION "${shared_data}")

if(HG_APPS AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(driver "")
    if(EXISTS "${HG_SOFTWARE_DRIVER}")
        get_filename_component(driver "${HG_WGPU_LIBRARY}/../libvulkan_lvp.so" ABSOLUTE)
        file(CONFIGURE OUTPUT software_adapter.json CONTENT [[
{"file_format_version": "1.0.0", "ICD": {"api_version": "1.3.0", "library_path": "./libvulkan_lvp.so"}}
]])
        install(FILES "${PROJECT_BINARY_DIR}/software_adapter.json" DESTINATION "${private_libraries}")
    endif()
    install(CODE "set(root \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\")
        execute_process(COMMAND \"${PROJECT_SOURCE_DIR}/tools/bundle\" \"$<TARGET_FILE:hearthglass_cli>\"
                        \"\${root}/${CMAKE_INSTALL_BINDIR}\" \"\${root}/${private_libraries}\" ${driver}
                        COMMAND_ERROR_IS_FATAL ANY)")
else()
    install(FILES "${HG_WGPU_LIBRARY}" DESTINATION "${private_libraries}")
    if(HG_APPS)
        set_target_properties(hearthglass_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
        install(TARGETS hearthglass_cli)
    endif()
endif()

if(HG_APPS)
    foreach(document IN ITEMS "man;hearthglass.1" "completion;hearthglass.bash")
        list(GET document 0 name)
        list(GET document 1 file)
        install(CODE "execute_process(COMMAND \"$<TARGET_FILE:hearthglass_cli>\" print ${name}
                      OUTPUT_FILE \"${PROJECT_BINARY_DIR}/${file}\" COMMAND_ERROR_IS_FATAL ANY)")
    endforeach()
    install(FILES "${PROJECT_BINARY_DIR}/hearthglass.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
    install(FILES "${PROJECT_BINARY_DIR}/hearthglass.bash" RENAME hearthglass
            DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
    install(DIRECTORY scenes docs DESTINATION "${shared_data}")
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_NAME hearthglass)
include(CPack)
