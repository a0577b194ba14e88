#include "core/dense.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/SVD>

#include "strata/core/error.hpp"

namespace strata {
namespace {

using RowMajor = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Solver = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>;

Eigen::Map<const RowMajor> view(const Matrix<double>& matrix) {
  return {matrix.cells().data(), static_cast<Eigen::Index>(matrix.rows()),
          static_cast<Eigen::Index>(matrix.columns())};
}

Matrix<double> copy(const RowMajor& matrix) {
  return {static_cast<std::size_t>(matrix.rows()), static_cast<std::size_t>(matrix.cols()),
          Buffer<double>(matrix.data(), matrix.data() + matrix.size())};
}

Solver solve(const Matrix<double>& matrix, int what) {
  Solver solver(view(matrix).transpose(), what);  // Eigen reads the lower triangle.
  if (solver.info() != Eigen::Success) throw RunError("the dense eigensolver did not converge");
  return solver;
}

std::vector<double> values_of(const Solver& solver) {
  return {solver.eigenvalues().begin(), solver.eigenvalues().end()};
}

}  // namespace

SymmetricEigen symmetric_eigen(const Matrix<double>& matrix) {
  const Solver solver = solve(matrix, Eigen::ComputeEigenvectors);
  return {values_of(solver), copy(solver.eigenvectors())};
}

std::vector<double> symmetric_eigenvalues(const Matrix<double>& matrix) {
  return values_of(solve(matrix, Eigen::EigenvaluesOnly));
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
