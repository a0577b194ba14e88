#include "cli/tree_inputs.hpp"
#include "commands/commands.hpp"

namespace strata::app {
namespace {

class ConvertTree final : public Command {
  About declare(Flags& flags) override {
    flags.input("TREE", input_, std::string(tree_help)).required();
    output_.declare(flags);
    declare_text_flags(flags, text_);
    return {"convert-tree", "Write a dendrogram as a table, Newick, JSON or SciPy's linkage matrix",
            "strata greedy data/karate.txt | strata convert-tree - -o tree.nwk"};
  }

  void execute(const Run& run) override { output_.write(read_any_tree(input_, text_, run), {}, run); }

  std::string input_;
  TextOptions text_;
  TreeOutput output_;
};

}  // namespace

std::unique_ptr<Command> make_convert_tree() {
  return std::make_unique<ConvertTree>();
}

}  // namespace strata::app
