// Loads any bytes as a suite: `pairs.csv` and, after a form feed, `errata.csv`.
#include "bench/suite/suite.h"

#include "base/embedded.h"
#include "entry.h"

namespace solassay {

void fuzz(const std::string& bytes) {
  static const Taxonomy kTaxonomy(embedded("taxonomy.toml"));
  static const TempFolder kFolder;
  const fs::path& folder = kFolder.path();
  if (!fs::exists(folder / "a.sol")) write_text(folder / "a.sol", "contract A {}");
  const std::size_t feed = bytes.find('\f');
  write_text(folder / "pairs.csv", bytes.substr(0, feed));
  write_text(folder / "errata.csv",
             feed == std::string::npos ? "pair,kind" : bytes.substr(feed + 1));
  try {
    bench::load_suite(folder, kTaxonomy, bytes.size() % 2 == 0);
  } catch (const Error&) {
    return;
  }
}

}  // namespace solassay
