cmake_minimum_required(VERSION 3.22)

file(STRINGS include/strata/core/version.hpp version_line REGEX "version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" strata_version "${version_line}")
project(strata VERSION ${strata_version} DESCRIPTION "Hierarchical community detection" LANGUAGES CXX)

option(STRATA_TESTS "Build the tests" OFF)
option(STRATA_WERROR "Treat warnings as errors" OFF)
option(STRATA_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(cmake/CompilerSettings.cmake)
add_subdirectory(src)
add_subdirectory(apps)
if(STRATA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
