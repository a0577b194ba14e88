#include "core/dense.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/SVD>

#include "strata/core/error.hpp"

namespace strata {
namespace {

using RowMajor = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Eigen::Map<const RowMajor> view(const Matrix<double>& matrix) {
  return {matrix.cells().data(), static_cast<Eigen::Index>(matrix.rows()),
          static_cast<Eigen::Index>(matrix.columns())};
}

Matrix<double> copy(const RowMajor& matrix) {
  return {static_cast<std::size_t>(matrix.rows()), static_cast<std::size_t>(matrix.cols()),
          Buffer<double>(matrix.data(), matrix.data() + matrix.size())};
}

template <class Real>
SymmetricEigen solve(const Matrix<double>& matrix, int what) {
  using Dense = Eigen::Matrix<Real, Eigen::Dynamic, Eigen::Dynamic>;
  const double unit = std::max(view(matrix).cwiseAbs().maxCoeff(), std::numeric_limits<double>::min());
  const Dense lower =
      (view(matrix).transpose() / unit).template cast<Real>();  // The triangle that Eigen reads.
  const Eigen::SelfAdjointEigenSolver<Dense> solver(lower, what);
  if (solver.info() != Eigen::Success) return {};
  SymmetricEigen result;
  for (const Real value : solver.eigenvalues()) result.values.push_back(value * unit);
  if (what == Eigen::ComputeEigenvectors)
    result.vectors = copy(solver.eigenvectors().template cast<double>());
  return result;
}

SymmetricEigen solve(const Matrix<double>& matrix, int what, Precision precision) {
  SymmetricEigen result = precision == Precision::rough ? solve<float>(matrix, what) : SymmetricEigen{};
  if (result.values.empty()) result = solve<double>(matrix, what);
  if (result.values.empty()) throw RunError("the dense eigensolver did not converge");
  return result;
}

}  // namespace

SymmetricEigen symmetric_eigen(const Matrix<double>& matrix, Precision precision) {
  return solve(matrix, Eigen::ComputeEigenvectors, precision);
}

std::vector<double> symmetric_eigenvalues(const Matrix<double>& matrix, Precision precision) {
  return solve(matrix, Eigen::EigenvaluesOnly, precision).values;
}

Matrix<double> product(const Matrix<double>& left, const Matrix<double>& right) {
  return copy(view(left) * view(right));
}

Matrix<double> transposed(const Matrix<double>& matrix) {
  return copy(view(matrix).transpose());
}

Matrix<double> identity_matrix(std::size_t size) {
  Matrix<double> identity(size, size);
  for (std::size_t i = 0; i < size; ++i) identity(i, i) = 1;
  return identity;
}

Matrix<double> nearest_orthogonal(const Matrix<double>& matrix) {
  const Eigen::JacobiSVD<Eigen::MatrixXd, Eigen::NoQRPreconditioner> svd(
      view(matrix), Eigen::ComputeFullU | Eigen::ComputeFullV);
  return copy(svd.matrixU() * svd.matrixV().transpose());
}

}  // namespace strata
