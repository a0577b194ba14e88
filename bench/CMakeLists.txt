find_package(fmt REQUIRED)

foreach(name ablation sparse_product)
  add_executable(${name} ${name}.cpp)
  strata_compiler_settings(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE strata::strata fmt::fmt)
endforeach()
