// NumPy's array files, for two-dimensional arrays of little-endian floats.
#pragma once

#include "io/byte_source.hpp"
#include "strata/core/matrix.hpp"
#include "strata/io/output.hpp"

namespace strata {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

Matrix<double> read_npy(ByteSource& source, const Context& context);

template <class Real>
void write_npy(Output& output, const Matrix<Real>& matrix);

}  // namespace strata
