// What strata stores for itself: a saved model, and the folder of a result.
#include <algorithm>
#include <cstring>

#include "core/journal.hpp"
#include "hierarchy/resumable.hpp"
#include "io/stream/checksum.hpp"
#include "report/figures.hpp"
#include "results/saved_model.hpp"
#include "results/step_file.hpp"
#include "results/stored_result.hpp"
#include "strata/generate/presets.hpp"
#include "strata/hierarchy/detect.hpp"
#include "strata/report/report.hpp"
#include "trial.hpp"

namespace strata::fuzz {
namespace {

std::uint32_t checksum_of(std::string_view bytes) {
  return checksum(std::as_bytes(std::span(bytes)), {.threads = 1});
}

// Each frame is a length, a checksum and so many bytes.
std::string with_frame_checksums(std::string bytes) {
  std::array<std::uint64_t, 2> head{};
  for (std::size_t at = bytes.find('\n') + 1; at + sizeof head <= bytes.size(); at += sizeof head + head[0]) {
    std::memcpy(head.data(), &bytes[at], sizeof head);
    if (head[0] > bytes.size()) break;
    head[1] = checksum_of(std::string_view(bytes).substr(at + sizeof head, head[0]));
    std::memcpy(&bytes[at], head.data(), sizeof head);
  }
  return bytes;
}

struct StoredSteps final : Journal {
  StepFile file;

  [[nodiscard]] bool empty() const override { return file.frames.empty(); }
  [[nodiscard]] std::optional<Step> find(const std::string& name) const override {
    if (!file.frames.contains(name)) throw InputError("a step is missing, and would take long to find");
    return step_of(file.frames.at(name));
  }
  void add(const std::string& /*name*/, const Step& /*step*/) override {}
};

// The seed is the `steps.bin` of this graph.
void try_steps(Trial& trial) {
  static const Graph graph =
      PlantedGraph(nested_model({.nodes = 60, .blocks = {2}, .degree = 12, .shares = {1, 20}}), {1}, {})
          .graph({.threads = 1});
  trial.attempt([&] {
    StoredSteps steps;
    steps.file = read_step_file(trial.file("steps.bin", with_frame_checksums(std::string(trial.bytes))));
    const Hierarchy hierarchy = detect_with(graph, {}, {&steps}, trial.context);
    report_html({hierarchy, NodeNames::numbered(graph.order(), 0), {}, {}}, {}, trial.context);
  });
}

}  // namespace

void try_saved_model(Trial& trial) {
  std::string bytes(trial.bytes);
  if (bytes.size() > sizeof(std::uint32_t)) {
    const std::size_t body = bytes.size() - sizeof(std::uint32_t);
    const std::uint32_t sum = checksum_of(trial.bytes.substr(0, body));
    std::memcpy(&bytes[body], &sum, sizeof sum);
  }
  const Context& context = trial.context;
  SavedModel model;
  if (!trial.attempt([&] { model = read_model(trial.file("in.smodel", bytes), context); })) return;
  // A model that was accepted must be safe to use.
  if (model.nodes.size() == 0) return;
  const auto last = static_cast<Node>(model.nodes.size() - 1);
  require(model.links.probability(0, last) <= 1, "a probability is at most 1");
  const std::vector<NewLinks> links{{0, 0, false}, {0, last, true}};
  predict_groups(model.links, model.content, model.sizes, 1, links, nullptr);
  if (model.vocabulary.size() == 0) return;
  const Features word{{Buffer<ArcIndex>{0, 1}, Buffer<Node>{0}}, model.vocabulary.size()};
  predict_groups(model.links, model.content, model.sizes, 1, {}, &word);
}

// The files of a folder follow one another, as `tail` prints them.
void try_result(Trial& trial) {
  if (trial.bytes.starts_with("strata steps")) {
    try_steps(trial);
    return;
  }
  std::filesystem::create_directories(trial.folder / "dissimilarity");
  for (const std::string name : {"run.json", "clusters.tsv", "levels.tsv", "spectra.tsv", "silhouettes.tsv",
                                 "motifs.json", "stability.tsv", "membership.tsv", "dissimilarity/top.tsv",
                                 "changes.tsv", "tree.bin", "sketch.bin"}) {
    const std::string heading = "==> " + name + " <==\n";
    const std::size_t at = trial.bytes.find(heading);
    const std::string_view rest = at == std::string_view::npos ? "" : trial.bytes.substr(at + heading.size());
    static_cast<void>(trial.file(name, rest.substr(0, rest.find("\n==> "))));
  }
  StoredResult result;
  if (!trial.attempt([&] { result = read_detect_result(trial.folder, Members::sketched, trial.context); }))
    return;
  const Hierarchy& hierarchy = result.hierarchy;
  trial.attempt([&] {
    report_html({hierarchy, result.nodes, result.stability, result.facts, &result.sketch}, {}, trial.context);
  });
  trial.attempt([&] { static_cast<void>(hierarchy.dendrogram()); });
  trial.attempt([&] { cluster_heat_map(hierarchy, 0, {}, trial.context); });
  trial.attempt([&] { cluster_scree(hierarchy.clusters.front()); });
  trial.attempt([&] { cluster_silhouettes(hierarchy.clusters.front()); });
  trial.attempt([&] { draw::block_plot(motif_blocks(hierarchy, "m1", false), {}); });
}

}  // namespace strata::fuzz
