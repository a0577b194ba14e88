#include "core/dense.hpp"

#include <array>
#include <bit>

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
  constexpr int quarterings = 12;
  const double unit = std::max(view(matrix).cwiseAbs().maxCoeff(), std::numeric_limits<double>::min());
  const Eigen::MatrixXf lower = (view(matrix).transpose() / unit).cast<float>();
  const Eigen::Tridiagonalization<Eigen::MatrixXf> form(lower);
  const Eigen::VectorXf diagonal = form.diagonal();
  const Eigen::VectorXf beside = form.subDiagonal();
  const auto size = static_cast<float>(diagonal.size());
  const std::array<float, 4> below_wanted{0, 1, size - 2, size - 1};

  // A shift has as many eigenvalues below it as the shifted matrix has negative pivots (Sturm). Each pivot
  // waits for a division, so three shifts for each eigenvalue, a quarter of its interval apart, cost little
  // more than one.
  using Shifts = Eigen::Array<float, 4, 3>;
  float width = 2 * (diagonal.cwiseAbs().maxCoeff() + 2 * beside.cwiseAbs().maxCoeff());
  Eigen::Array4f least = Eigen::Array4f::Constant(-width / 2);
  for (int round = 0; round < quarterings; ++round) {
    width /= 4;
    Shifts shifts;
    shifts << least + width, least + 2 * width, least + 3 * width;
    Shifts pivots = Shifts::Ones();
    Shifts below = Shifts::Zero();
    for (Eigen::Index i = 0; i < diagonal.size(); ++i) {
      const float coupling = i == 0 ? 0 : beside[i - 1] * beside[i - 1];
      for (Eigen::Index s = 0; s < Shifts::SizeAtCompileTime; ++s) {
        // The last term changes no pivot but one of 0, which could not be divided by.
        pivots(s) = diagonal[i] - shifts(s) - coupling / pivots(s) - 1e-20F;
        below(s) += static_cast<float>(std::bit_cast<std::int32_t>(pivots(s)) < 0);
      }
    }
    for (Eigen::Index e = 0; e < least.size(); ++e)
      least[e] += width * static_cast<float>((below.row(e) <= below_wanted[e]).count());
  }
  least += width / 2;
  return {least[0] * unit, least[1] * unit, least[2] * unit, least[3] * unit};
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
