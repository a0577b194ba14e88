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

std::vector<double> outermost_eigenvalues(const Matrix<double>& matrix) {
  constexpr int halvings = 24;
  const double unit = std::max(view(matrix).cwiseAbs().maxCoeff(), std::numeric_limits<double>::min());
  const Eigen::MatrixXf lower = (view(matrix).transpose() / unit).cast<float>();
  const Eigen::Tridiagonalization<Eigen::MatrixXf> form(lower);
  const Eigen::VectorXf diagonal = form.diagonal();
  const Eigen::VectorXf beside = form.subDiagonal();
  const auto size = static_cast<float>(diagonal.size());
  const Eigen::Array4f below_wanted(0, 1, size - 2, size - 1);

  // A shift has as many eigenvalues below it as the shifted matrix has negative pivots (Sturm).
  Eigen::Array4f shift = Eigen::Array4f::Zero();
  float step = diagonal.cwiseAbs().maxCoeff() + 2 * beside.cwiseAbs().maxCoeff();
  for (int halving = 0; halving < halvings; ++halving) {
    Eigen::Array4f pivot = Eigen::Array4f::Ones();
    Eigen::Array4f below = Eigen::Array4f::Zero();
    for (Eigen::Index i = 0; i < diagonal.size(); ++i) {
      pivot = diagonal[i] - shift - (i == 0 ? 0 : beside[i - 1] * beside[i - 1]) / pivot;
      pivot = (pivot.abs() < 1e-20F).select(-1e-20F, pivot);
      below += (pivot < 0).cast<float>();
    }
    step /= 2;
    shift = (below > below_wanted).select(shift - step, shift + step);
  }
  return {shift[0] * unit, shift[1] * unit, shift[2] * unit, shift[3] * unit};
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
