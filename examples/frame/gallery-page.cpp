#include "gallery-page.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include "recording.h"

namespace Examples {
namespace {

constexpr std::uintmax_t MOST_MEAN_BYTES = 223'000;
constexpr float PICTURE_SCALE = 0.625F;

struct Quality {
  int colors = 0;
  int framesInEach = 0;
};
constexpr std::array<Quality, 3> QUALITIES{{{63, 2}, {31, 2}, {31, 3}}};

constexpr const char* INTRODUCTION = R"(# Gallery

`examples/run gallery` opens these [examples](../examples/README.md) in one window, and `examples/run NAME` opens the one in `NAME.cpp`. The
white ring is a scripted finger. `examples/run pictures` writes this page.
)";

struct Picture {
  void Take() {
    const auto [colors, framesInEach] = QUALITIES.at(quality);
    std::ostringstream unread;
    Record(*example, path, {.seconds = {}, .scale = PICTURE_SCALE, .colors = colors, .framesInEach = framesInEach},
           unread);
  }
  /// Its size, or 0 if it can get no smaller.
  std::uintmax_t GetReducibleSize() const { return quality + 1 < QUALITIES.size() ? file_size(path) : 0; }

  const Example* example = nullptr;
  std::filesystem::path path;
  std::size_t quality = 0;
};

std::uintmax_t SizeOf(const std::vector<Picture>& pictures) {
  std::uintmax_t total = 0;
  for (const Picture& picture : pictures) {
    total += file_size(picture.path);
  }
  return total;
}

// The largest give way first, so that most keep the best quality.
void ShrinkToFit(std::vector<Picture>& pictures) {
  while (SizeOf(pictures) > MOST_MEAN_BYTES * pictures.size()) {
    Picture& largest = *std::ranges::max_element(pictures, {}, &Picture::GetReducibleSize);
    if (largest.GetReducibleSize() == 0) {
      throw std::runtime_error("The pictures take " + std::to_string(SizeOf(pictures) / 1000) +
                               " kB at the lowest quality, which is too much: give some examples fewer .seconds");
    }
    ++largest.quality;
    largest.Take();
  }
}

void Describe(const Example& example, std::ostream& page) {
  const std::string& name = example.name;
  page << "\n## " << example.title << "\n\n![" << example.title << "](pictures/" << name << ".gif)\n\n"
       << example.description << " [" << name << ".cpp](../examples/" << name << ".cpp)\n";
}

}  // namespace

void WriteGalleryPage(const std::filesystem::path& manual, std::ostream& progress) {
  std::filesystem::create_directories(manual / "pictures");
  std::vector<Picture> pictures;
  for (const auto& [name, example] : GetExamples()) {
    pictures.push_back({&example, manual / "pictures" / (name + ".gif")});
    pictures.back().Take();
  }
  ShrinkToFit(pictures);

  const std::filesystem::path path = manual / "gallery.md";
  std::ofstream page(path);
  page << INTRODUCTION;
  for (const Picture& picture : pictures) {
    Describe(*picture.example, page);
    progress << picture.path.string() << ": " << file_size(picture.path) / 1000 << " kB\n";
  }
  if (!page.flush()) {
    throw std::runtime_error("Cannot write " + path.string());
  }
  progress << path.string() << ": " << SizeOf(pictures) / 1000 << " kB of pictures\n";
}

}  // namespace Examples
