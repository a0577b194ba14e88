#include "strata/metric/points.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace strata {

template <class Real>
Points project_on_sphere(const Matrix<Real>& points) {
  Points projected(points.rows(), points.columns());
  for (std::size_t row = 0; row < points.rows(); ++row) {
    double largest = 0;
    for (const double x : points.row(row)) largest = std::max(largest, std::abs(x));
    if (largest == 0) continue;
    double squares = 0;
    for (const double x : points.row(row)) squares += (x / largest) * (x / largest);
    const double length = largest * std::sqrt(squares);
    std::ranges::transform(points.row(row), projected.row(row).begin(),
                           [=](double x) { return static_cast<float>(x / length); });
  }
  return projected;
}

template Points project_on_sphere(const Matrix<float>&);
template Points project_on_sphere(const Matrix<double>&);

Points centre_and_scale(const Matrix<double>& points) {
  const std::size_t columns = points.columns();
  const auto cells = points.cells();
  std::vector<double> mean(columns, 0);
  for (std::size_t i = 0; i < cells.size(); ++i)
    mean[i % columns] += cells[i] / static_cast<double>(points.rows());
  double reach = 0;
  for (std::size_t i = 0; i < cells.size(); ++i)
    reach = std::max(reach, std::abs(cells[i] - mean[i % columns]));

  Points scaled(points.rows(), columns);
  if (reach == 0) return scaled;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    scaled.cells()[i] = static_cast<float>((cells[i] - mean[i % columns]) / reach);
  }
  return scaled;
}

Sample stratified_sample(const Partition& groups, std::size_t size, Seed seed) {
  const std::size_t rows = groups.labels.size();
  const auto sizes = groups.sizes();
  std::vector<std::size_t> wanted = sizes;
  if (rows > size) {
    const std::size_t even_share = std::max<std::size_t>(2, size / 2 / groups.count);
    for (std::size_t& count : wanted) count = std::min(count, even_share + (count * size / 2 / rows));
  }

  // Selection sampling (Knuth's algorithm S), in every group at once.
  Sample sample;
  Random random(seed);
  std::vector<std::size_t> unseen = sizes;
  std::vector<std::size_t> missing = wanted;
  for (Node row = 0; row < rows; ++row) {
    const Label group = groups.labels[row];
    if (group == unassigned || random.below(unseen[group]--) >= missing[group]) continue;
    --missing[group];
    sample.rows.push_back(row);
    sample.weights.push_back(static_cast<float>(sizes[group]) / static_cast<float>(wanted[group]));
  }
  return sample;
}

}  // namespace strata
