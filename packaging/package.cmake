# What `cmake --install` and the Debian package hold. The pages and the schema are in the program.
include(GNUInstallDirs)

install(TARGETS backflow)
install(FILES packaging/backflow.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/backflow.service DESTINATION lib/systemd/system)
file(GLOB readmes README*.md)
install(FILES ${readmes} CHANGELOG.md packaging/nginx.conf DESTINATION ${CMAKE_INSTALL_DOCDIR})
if(BACKFLOW_PAGES)
  install(FILES ${PROJECT_BINARY_DIR}/web/files/licences.txt DESTINATION ${CMAKE_INSTALL_DOCDIR})
endif()
# This library is linked statically, and its licence asks for the notice.
install(FILES /usr/share/doc/libintelrdfpmath-dev/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}
        RENAME licence-intel-decimal.txt)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Backflow project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "approval workflows in BPMN, with safe rejects")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Designers draw and publish models, people approve and reject requests,\nand auditors read the trail.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION web)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "adduser, ca-certificates, mariadb-server-core, tzdata")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/postinst ${CMAKE_CURRENT_LIST_DIR}/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
