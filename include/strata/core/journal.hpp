// Where a long job keeps its finished steps, so that another run can go on from them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "strata/core/partition.hpp"

namespace strata {

/// What one step found. Its partitions have every item assigned.
struct Step {
  std::vector<Partition> partitions{};
  std::vector<std::vector<double>> numbers{};

  bool operator==(const Step&) const = default;
};

/// Called from several threads at once. Its owner must see to it that the job's input has not changed.
class Journal {
 public:
  Journal() = default;
  virtual ~Journal() = default;
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  [[nodiscard]] virtual bool empty() const = 0;
  [[nodiscard]] virtual std::optional<Step> find(const std::string& name) const = 0;
  virtual void add(const std::string& name, const Step& step) = 0;
};

}  // namespace strata
