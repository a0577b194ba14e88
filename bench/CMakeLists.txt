find_package(fmt REQUIRED)

add_executable(sparse_product sparse_product.cpp)
strata_compiler_settings(sparse_product)
set_target_properties(sparse_product PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(sparse_product PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sparse_product PRIVATE strata::strata fmt::fmt)
