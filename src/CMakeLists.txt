# The private headers, for the library and for the project's own programs and tests.
add_library(strata_private INTERFACE)
target_include_directories(strata_private INTERFACE .)

# Usage: strata_library(NAME FOLDER...)
function(strata_library name)
  add_library(strata_${name} STATIC)
  add_library(strata::${name} ALIAS strata_${name})
  strata_sources(strata_${name} ${ARGN})
  strata_compiler_settings(strata_${name})
  set_target_properties(strata_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  # Without this, position-independent code could not inline its own functions.
  target_compile_options(strata_${name} PRIVATE -fno-semantic-interposition)
  target_compile_features(strata_${name} PUBLIC cxx_std_20)
  target_include_directories(strata_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(strata_${name} PRIVATE $<BUILD_INTERFACE:strata_private> fmt::fmt)
endfunction()

# Libraries of only headers are under BUILD_INTERFACE, because users of the installed files need none of them.
strata_library(core system core graph metric spectral score generate cluster linkage community split models motifs
               hierarchy compare)
target_link_libraries(strata_core PRIVATE "$<BUILD_INTERFACE:Eigen3::Eigen;Spectra::Spectra>" hwy::hwy hwy::hwy_contrib
                                          OpenMP::OpenMP_CXX)
# Eigen's own threads would make sums depend on their number. The kernels keep vectors in arrays, which the
# instruction sets of unknown vector length do not allow; the other sets left out only lengthen the build.
target_compile_definitions(strata_core PRIVATE EIGEN_DONT_PARALLELIZE
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_SSSE3|HWY_AVX3_DL)")

if(STRATA_IO)
  strata_library(io io results)
  target_link_libraries(strata_io PUBLIC strata_core PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                                  pugixml::pugixml ZLIB::ZLIB PkgConfig::strata_io_libraries)
  target_compile_definitions(strata_io PRIVATE ZLIB_CONST)
endif()

if(STRATA_DRAW)
  # The report's page, style and script become strings in a header, which is made again when one of them changes.
  set(page_scripts "")
  foreach(name page.html page.css data.js elements.js charts.js networks.js icicle.js dendrogram.js explanations.js
               motifs.js sections.js search.js page.js)
    string(MAKE_C_IDENTIFIER ${name} variable)
    file(READ report/page/${name} ${variable})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page/${name})
    if(name MATCHES "js$")
      string(APPEND page_scripts "R\"source(${${variable}})source\",\n")
    endif()
  endforeach()
  configure_file(report/page_sources.hpp.in generated/page_sources.hpp @ONLY)

  strata_library(draw draw report)
  target_include_directories(strata_draw PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
  target_link_libraries(strata_draw PUBLIC strata_io PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                                    ZLIB::ZLIB PkgConfig::strata_draw_libraries)

  add_library(strata INTERFACE)
  add_library(strata::strata ALIAS strata)
  target_link_libraries(strata INTERFACE strata_draw)
endif()
