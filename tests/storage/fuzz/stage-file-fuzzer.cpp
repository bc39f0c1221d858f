#include "../stage-bytes.h"

// Any bytes must be refused, or give a stage that runs, rewinds and can be saved and loaded again. They are also tried
// with their checksums mended, or no change would ever get past those.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t count) {
  using namespace DaliDynamics;
  using namespace DaliDynamics::Testing;
  std::vector<std::string> files{{data, data + count}};
  if (count > StageFile::HEADER + 4) {
    const std::string_view content =
        std::string_view(files[0]).substr(StageFile::HEADER, count - StageFile::HEADER - 4);
    const std::size_t warm = std::min<std::uint64_t>(StageFile::NumberAt(files[0], 24, 8), content.size());
    files.push_back(StageFile{std::string(content.substr(0, content.size() - warm)),
                              std::string(content.substr(content.size() - warm)), StageFile::NumberAt(files[0], 12, 4)}
                        .Join());
  }
  for (const std::string& file : files) {
    Stage stage;
    try {
      stage = Loaded(file);
    } catch (const DaliException&) {
      continue;
    }
    const StageSnapshot snapshot = stage.TakeSnapshot();
    for (int frame = 0; frame < 3; ++frame) {
      stage.Update(1.0F / 60);
    }
    Loaded(Saved(stage));
    stage.Restore(snapshot);
  }
  return 0;
}
