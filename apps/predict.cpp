#include "inputs.hpp"
#include "strata/io/predictions.hpp"

namespace strata::app {
namespace {

class Predict final : public Command {
  About declare(Flags& flags) override {
    flags.input("MODEL", model_, "A model from fit --save").required();
    flags.input("--pairs", pairs_, "Pairs of nodes: the probability of a link for each")
        .excludes({"--links", "--features"});
    flags.input("--links", links_.path, "An edge list with new nodes: their groups");
    flags.input("--features", features_, "The content of new nodes, for a model of ppsb-dc: their groups");
    flags.main_output(output_);
    declare_text_flags(flags, links_.options.text);
    flags.toggle("--weighted", links_.options.weighted, "The third column is a link's strength")
        .needs("--links");
    return {"predict", "Give link probabilities, or the groups of new nodes, from a saved model",
            "strata fit data/karate.txt --model fgsb --k 2 --save k.smodel && echo 0 9 | strata predict "
            "k.smodel --pairs -"};
  }

  void execute(const Run& run) override {
    if (pairs_.empty() && links_.path.empty() && features_.empty())
      throw OptionError("there is nothing to predict; give --pairs, --links or --features");
    const SavedModel model = read_model(model_, run.context);
    links_.options.directed = model.links.directed;
    const NamedGraph links = links_.path.empty() ? NamedGraph{} : links_.read(run);
    const NamedFeatures features =
        features_.empty() ? NamedFeatures{} : read_features(features_, run.context);
    const auto answer = [&](Output& output) {
      if (pairs_.empty()) {
        predict_nodes(model, links_.path.empty() ? nullptr : &links, features_.empty() ? nullptr : &features,
                      output, run.context);
      } else {
        predict_pairs(model, pairs_, links_.options.text, output, run.context);
      }
    };
    write_results({{output_, answer}}, run);
  }

  std::string model_;
  std::string pairs_;
  GraphInput links_;
  std::string features_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> make_predict() {
  return std::make_unique<Predict>();
}

}  // namespace strata::app
