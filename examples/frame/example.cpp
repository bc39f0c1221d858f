#include "example.h"

namespace Examples {
namespace {

std::map<std::string, Example>& Registry() {
  static std::map<std::string, Example> examples;
  return examples;
}

}  // namespace

Registration::Registration(const Example& example) {
  if (!Registry().emplace(example.name, example).second) {
    throw std::logic_error("Two examples are named " + example.name);
  }
}

const std::map<std::string, Example>& GetExamples() { return Registry(); }

const Example& FindExample(const std::string& name) {
  if (const auto found = Registry().find(name); found != Registry().end()) {
    return found->second;
  }
  std::string message = "There is no example named \"" + name + "\". Choose from:";
  for (const auto& [known, example] : Registry()) {
    message += " " + known;
  }
  throw std::invalid_argument(message);
}

}  // namespace Examples
