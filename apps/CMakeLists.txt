find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(strata_program ${sources})
strata_compiler_settings(strata_program)
set_target_properties(strata_program PROPERTIES OUTPUT_NAME strata RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(strata_program PRIVATE strata::strata CLI11::CLI11 fmt::fmt spdlog::spdlog)
# Nothing here is hot, and it compiles in half the time.
target_compile_options(strata_program PRIVATE $<$<CONFIG:Release>:-O1>)
