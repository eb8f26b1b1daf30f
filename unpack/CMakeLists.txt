# Only the headers of these two are used. The libraries are loaded when a mail or an archive is met.
pkg_check_modules(gmime REQUIRED gmime-3.0)
pkg_check_modules(archive REQUIRED libarchive)

add_library(oneof_unpack STATIC archive.cpp html.cpp input.cpp mail.cpp mailbox.cpp walk.cpp)
target_include_directories(oneof_unpack SYSTEM PRIVATE ${gmime_INCLUDE_DIRS} ${archive_INCLUDE_DIRS})
target_link_libraries(oneof_unpack PUBLIC oneof_storage)
