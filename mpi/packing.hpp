// Values as bytes, for other ranks of the same program.
#pragma once

#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/tuple.hpp>
#include <cereal/types/vector.hpp>

#include "strata/hierarchy/branches.hpp"

namespace strata {

/// Options without a pointer in them go as they lie in memory, so that no new field is ever left behind.
template <class T>
concept PlainOptions =
    std::is_trivially_copyable_v<T> && (std::same_as<T, SearchConstants> || std::same_as<T, Verdict> ||
                                        std::same_as<T, MotifOptions> || std::same_as<T, RefineOptions>);

template <class Archive, PlainOptions Options>
void serialize(Archive& archive, Options& options) {
  archive(cereal::binary_data(&options, sizeof(options)));
}

// The bindings stop compiling if a struct gains a field.

template <class Archive>
void serialize(Archive& archive, DetectOptions& options) {
  auto& [depth, dimension, k, compare_depth, recipe, method, min_size, compare_dimension, max_compared,
         search, motifs, seed, deeper] = options;
  archive(depth, dimension, k, compare_depth, recipe, method, min_size, compare_dimension, max_compared,
          search, motifs, seed, deeper);
}

template <class Archive>
void serialize(Archive& archive, EigenOptions& options) {
  auto& [count, leading, tolerance, negligible, max_passes, seed, only_a_hint, only_of_our_basis] = options;
  archive(count, leading, tolerance, negligible, max_passes, seed);
}

template <class Archive>
void serialize(Archive& archive, Branch& branch) {
  auto& [cluster, name, seed, stop, compared, inherited, cost] = branch;
  archive(cluster, name, seed, stop, compared, inherited, cost);
}

template <class Archive>
void serialize(Archive& archive, Tier& tier) {
  auto& [blocks, verdict] = tier;
  archive(blocks, verdict);
}

template <class Archive>
void serialize(Archive& archive, Partition& partition) {
  auto& [labels, count] = partition;
  archive(labels, count);
}

template <class Archive>
void serialize(Archive& archive, Step& step) {
  auto& [method, partitions, numbers, words] = step;
  archive(method, partitions, numbers, words);
}

template <class Archive>
void serialize(Archive& archive, Gaussian& gaussian) {
  auto& [share, mean, covariance] = gaussian;
  archive(share, mean, covariance);
}

template <class Archive>
void serialize(Archive& archive, Mixture& mixture) {
  auto& [components, log_likelihood, converged] = mixture;
  archive(components, log_likelihood, converged);
}

template <class Archive, class T>
void serialize(Archive& archive, Matrix<T>& matrix) {
  std::size_t rows = matrix.rows();
  std::size_t columns = matrix.columns();
  archive(rows, columns);
  if constexpr (Archive::is_loading::value) matrix = Matrix<T>(rows, columns);
  archive(cereal::binary_data(matrix.cells().data(), matrix.cells().size_bytes()));
}

namespace mpi {

template <class... Values>
std::string packed(const Values&... values) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive archive(stream);
  archive(values...);
  return std::move(stream).str();
}

class Unpacker {
 public:
  explicit Unpacker(std::string bytes) : stream_(std::move(bytes)) {}

  template <class Value>
  Value next() {
    Value value{};
    archive_(value);
    return value;
  }

 private:
  std::istringstream stream_;
  cereal::BinaryInputArchive archive_{stream_};
};

}  // namespace mpi
}  // namespace strata
