cmake_minimum_required(VERSION 3.25)
project(sign_and_verify LANGUAGES C)

find_package(oneof REQUIRED)
add_executable(sign_and_verify main.c)
target_link_libraries(sign_and_verify PRIVATE oneof::oneof)
