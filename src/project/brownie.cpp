// `brownie-config.yaml`, and the packages that Brownie installs in the home folder.
#include <yaml-cpp/yaml.h>

#include "base/text.h"
#include "project/build_tools.h"

namespace solassay::project {
namespace {

// Undefined unless every table on the way is there.
YAML::Node at(const YAML::Node& table, const char* key) {
  return table && table.IsMap() && table[key] ? table[key] : YAML::Node(YAML::NodeType::Undefined);
}

std::size_t line_of(const YAML::Mark& mark) {
  return mark.is_null() ? 0 : static_cast<std::size_t>(mark.line) + 1;
}

void read_compiler(const YAML::Node& solc, const std::string& file, Package& package) {
  if (const YAML::Node version = at(solc, "version"); version.IsScalar())
    package.compilers.push_back(replace_all(version.Scalar(), "v", ""));

  const fs::path installed = fs::path(environment("HOME").value_or("/")) / ".brownie/packages";
  package.include_paths.push_back(installed);
  const auto add = [&](const YAML::Node& line) {
    // A target is an installed package if there is one by that name, and else the project's folder.
    for (const fs::path& root : {installed, package.root}) {
      package.remappings.push_back(
          parse_remapping(line.as<std::string>(), root, {file, line_of(line.Mark())}));
    }
  };
  const YAML::Node remappings = at(solc, "remappings");
  if (remappings.IsScalar()) add(remappings);
  if (!remappings.IsSequence()) return;
  for (const YAML::Node& line : remappings) add(line);
}

}  // namespace

void read_brownie(Package& package, const std::string& file) {
  const TextFile text = package.read(file);
  try {
    const YAML::Node settings = YAML::Load(text.text);
    const auto folder = [&](const char* key) {
      const YAML::Node name = at(at(settings, "project_structure"), key);
      return package.folder(name.IsScalar() ? name.Scalar() : key);
    };
    package.sources.insert(package.sources.end(), {folder("contracts"), folder("interfaces")});
    package.outputs.push_back(folder("build"));
    package.scripts.push_back(folder("scripts"));
    package.tests.push_back(folder("tests"));
    read_compiler(at(at(settings, "compiler"), "solc"), text.name, package);
  } catch (const YAML::Exception& error) {
    throw Error({text.name, line_of(error.mark)}, printable(error.msg), "mend the YAML");
  }
}

}  // namespace solassay::project
