# What `cmake --install` and the Debian package hold.
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/oneof")
set(manuals "${PROJECT_BINARY_DIR}/manuals")

install(TARGETS oneof EXPORT oneof)
install(DIRECTORY include/oneof TYPE INCLUDE)
install(EXPORT oneof NAMESPACE oneof:: FILE oneofConfig.cmake DESTINATION "${package_dir}")
write_basic_package_version_file(oneofConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/oneofConfigVersion.cmake" DESTINATION "${package_dir}")

file(RELATIVE_PATH ONEOF_PC_TO_PREFIX "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
# Its flags name the library's folder, so that a program runs without `ldconfig`.
configure_file(cmake/oneof.pc.in oneof.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/oneof.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(ONEOF_CLI)
  install(TARGETS oneof_cli)
  install(DIRECTORY "${manuals}/man1" TYPE MAN)
  install(FILES "${manuals}/bash/oneof" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
  # zsh looks in site-functions, but under /usr Debian's looks in vendor-completions alone.
  foreach(folder site-functions vendor-completions)
    install(FILES "${manuals}/zsh/_oneof" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/${folder}")
  endforeach()
  install(FILES "${manuals}/fish/oneof.fish" DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
endif()

install(DIRECTORY schemas DESTINATION "${CMAKE_INSTALL_DATADIR}/oneof")
install(DIRECTORY verifier DESTINATION "${CMAKE_INSTALL_DATADIR}/oneof" PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs examples TYPE DOC PATTERN __pycache__ EXCLUDE)
install(FILES README.md CHANGELOG.md NOTICES.txt TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The oneof maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Sign as one of a set of people without showing which. With the library for C and C++.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The command loads these only when it needs them, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgmime-3.0-0, libarchive13, libssh-4")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3-cryptography")
include(CPack)
