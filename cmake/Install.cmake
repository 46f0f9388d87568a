# A wheel has the program, and the licences of the libraries that it carries.
if(SKBUILD)
  install(TARGETS solassay DESTINATION ${SKBUILD_SCRIPTS_DIR})
  if(SOLASSAY_LICENCES)
    install(DIRECTORY ${SOLASSAY_LICENCES}/ DESTINATION ${SKBUILD_METADATA_DIR}/licenses/libraries)
  endif()
  return()
endif()

include(GNUInstallDirs)

install(TARGETS solassay)

# The program writes these itself, so they always have its flags.
function(install_output file destination)
  add_custom_command(OUTPUT ${file} COMMAND solassay ${ARGN} > ${file} DEPENDS solassay)
  add_custom_target(solassay_${file} ALL DEPENDS ${file})
  install(FILES ${PROJECT_BINARY_DIR}/${file} DESTINATION ${destination})
endfunction()
install_output(solassay.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
install_output(solassay.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completion bash)
install_output(solassay.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d completion fish)
install_output(_solassay ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions completion zsh)

# The manual links to files in data/, which also serve as models for a user's own.
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs data TYPE DOC)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_OUTPUT_FILE_PREFIX ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "solassay developers")
set(CPACK_PACKAGE_DESCRIPTION "It finds defects in projects from Solidity 0.4 to 0.8 without a compiler, and
scores language models and static analysers on vulnerable and fixed contracts.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# libcurl is loaded on first use, so the linker does not know of it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libcurl4)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS git)
include(CPack)
