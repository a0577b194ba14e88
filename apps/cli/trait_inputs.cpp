#include "cli/trait_inputs.hpp"

#include "io/tables/attributes.hpp"
#include "io/tables/label_source.hpp"
#include "io/tables/label_table.hpp"
#include "results/trait_table.hpp"

namespace strata::app {
namespace {

void add_attribute_file(const std::string& path, const NamedGraph& input, TraitTable& table,
                        const Run& run) try {
  for (const Labelling& column : labels_on(input, path, run).levels) table.add(column);
} catch (const SeveralLabels&) {
  if (path == "-") throw;  // It cannot be read again.
  table.add(read_attributes(path, {.node_names = run.node_names}, run.context)
                .on_nodes(input.names, "the graph", run.context));
}

// Such as the levels of a membership that `convert --labels` attached.
bool holds_clusters(const Labelling& attribute) {
  return attribute.title.starts_with("level") && is_integer(std::string_view(attribute.title).substr(5));
}

}  // namespace

void TraitInput::declare(Flags& flags) {
  flags.input(
      "--attributes", attributes,
      "A table of the nodes' attributes, to label clusters by (default: those in a GML or GraphML file)");
  flags.input("--features", features, "The nodes' words or measurements, likewise");
}

Traits TraitInput::read(const NamedGraph& input, const Run& run, std::string_view ignored) const {
  TraitTable table(input.names.size());
  if (!attributes.empty()) add_attribute_file(attributes, input, table, run);
  if (!features.empty()) {
    const NamedFeatures named = read_features(features, run.context);
    table.add(named.on_nodes(input.names, run.context), named.vocabulary);
  }
  if (attributes.empty() && features.empty()) {
    for (const Labelling& own : input.attributes) {
      if (could_be_classes(own) && !holds_clusters(own) && own.title != ignored)
        table.add(known_classes(own, std::nullopt, run.context.silent()));
    }
  }
  return std::move(table).finish();
}

}  // namespace strata::app
