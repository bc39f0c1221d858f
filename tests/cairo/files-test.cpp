#include <dali-dynamics/cairo/gif-writer.h>
#include <expat.h>
#include <gif_lib.h>
#include <sys/resource.h>
#include <csignal>

#include <fstream>
#include <numeric>
#include <sstream>
#include <tuple>

#include "canvas-fixture.h"

namespace DaliDynamics::Testing {
namespace {

std::string ReadFile(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path).rdbuf();
  return bytes.str();
}

// The text of a document as an XML parser reads it, without the line ends between elements.
std::string ReadXmlText(const std::filesystem::path& path) {
  std::string text;
  const std::shared_ptr<XML_ParserStruct> parser(XML_ParserCreate(nullptr), XML_ParserFree);
  XML_SetUserData(parser.get(), &text);
  XML_SetCharacterDataHandler(parser.get(), [](auto* found, const char* characters, int count) {
    static_cast<std::string*>(found)->append(characters, count);
  });
  const std::string xml = ReadFile(path);
  EXPECT_EQ(XML_Parse(parser.get(), xml.data(), static_cast<int>(xml.size()), 1), XML_STATUS_OK) << xml;
  std::erase(text, '\n');
  return text;
}

// Each value that an attribute has in a document, as an XML parser reads it.
Log ReadXmlAttribute(const std::filesystem::path& path, const std::string& name) {
  std::pair<std::string, Log> search{name, {}};
  const std::shared_ptr<XML_ParserStruct> parser(XML_ParserCreate(nullptr), XML_ParserFree);
  XML_SetUserData(parser.get(), &search);
  XML_SetStartElementHandler(parser.get(), [](auto* data, const char* /*element*/, const char** attributes) {
    auto& [wanted, values] = *static_cast<std::pair<std::string, Log>*>(data);
    for (; *attributes != nullptr; attributes += 2) {
      if (wanted == attributes[0]) {
        values.emplace_back(attributes[1]);
      }
    }
  });
  const std::string xml = ReadFile(path);
  EXPECT_EQ(XML_Parse(parser.get(), xml.data(), static_cast<int>(xml.size()), 1), XML_STATUS_OK) << xml;
  return search.second;
}

// A GIF as giflib plays it.
struct PlayedGif {
  explicit PlayedGif(const std::filesystem::path& path) {
    const std::shared_ptr<GifFileType> gif(DGifOpenFileName(path.c_str(), nullptr),
                                           [](GifFileType* file) { DGifCloseFile(file, nullptr); });
    if (!gif || DGifSlurp(gif.get()) != GIF_OK) {
      throw std::runtime_error("not a GIF");
    }
    std::vector<std::uint32_t> screen(static_cast<std::size_t>(gif->SWidth) * gif->SHeight);
    for (int index = 0; index < gif->ImageCount; ++index) {
      GraphicsControlBlock control{};
      DGifSavedExtensionToGCB(gif.get(), index, &control);
      const GifImageDesc& window = gif->SavedImages[index].ImageDesc;
      for (int pixel = 0; pixel < window.Width * window.Height; ++pixel) {
        if (const int entry = gif->SavedImages[index].RasterBits[pixel]; entry != control.TransparentColor) {
          const GifColorType color = gif->SColorMap->Colors[entry];
          screen[(window.Top + pixel / window.Width) * gif->SWidth + window.Left + pixel % window.Width] =
              0xFF000000U + color.Red * 0x10000U + color.Green * 0x100U + color.Blue;
        }
      }
      frames.push_back(screen);
      delays.push_back(control.DelayTime);
    }
  }

  std::vector<std::vector<std::uint32_t>> frames;
  std::vector<int> delays;
};

struct Files : ::testing::Test, Canvas {
  Files() { painter.SetBackground(Color::BLUE); }

  std::filesystem::path svg = folder / "stage.svg";
  std::filesystem::path gif = folder / "stage.gif";
};

TEST_F(Files, APngHoldsThePixelsAtItsScale) {
  Panel({50, 150}, {20, 20}, Color::RED);
  painter.WritePng(stage, folder / "stage.png", 2);
  const std::shared_ptr<cairo_surface_t> png(cairo_image_surface_create_from_png((folder / "stage.png").c_str()),
                                             cairo_surface_destroy);
  ASSERT_EQ(cairo_image_surface_get_width(png.get()), 400);
  const Cairo::Image copy({400, 400});
  cairo_set_source_surface(copy.GetContext(), png.get(), 0, 0);
  cairo_paint(copy.GetContext());
  EXPECT_EQ(copy.GetPixel(100, 300), Color::RED);
  EXPECT_EQ(copy.GetPixel(50, 150), Color::BLUE);
}

TEST_F(Files, LabelsStayTextInAnSvg) {
  const Actor panel = Panel({100, 100}, {200, 100});
  for (const char* label : {"plain", "<b>&amp; \"a\" 'b' ]]> <!--", "  two  spaces", "Grüße 日本語 مرحبا 🎉"}) {
    panel.SetLabel(label);
    painter.WriteSvg(stage, svg);
    EXPECT_EQ(ReadXmlText(svg), label);
  }
}

TEST_F(Files, WhatXmlCannotHoldGetsAStandIn) {
  using namespace std::string_literals;
  Panel({100, 100}, {200, 100}).SetLabel("a\0b\x1B-\xFF-\xEF\xBF\xBF-\r\nz\xE2\x82"s);
  painter.SetFont("Baker's <Font> & Co");
  painter.WriteSvg(stage, svg);
  EXPECT_EQ(ReadXmlText(svg), "a␀b␛-�-�-z��");
}

TEST_F(Files, AnSvgLineRunsAsItsFirstLetterDoesAndKeepsItsSide) {
  const Actor panel = Panel({100, 100}, {200, 100});
  // SVG's start and end follow the direction, and start is its default.
  for (const auto& [label, alignment, direction, anchor] :
       {std::tuple("12 שלום abc", Cairo::Alignment::LEFT, Log{"rtl"}, Log{"end"}),
        std::tuple("مرحبا abc", Cairo::Alignment::CENTER, Log{"rtl"}, Log{"middle"}),
        std::tuple("שלום abc", Cairo::Alignment::RIGHT, Log{"rtl"}, Log{}),
        std::tuple("abc שלום", Cairo::Alignment::RIGHT, Log{}, Log{"end"})}) {
    panel.SetLabel(label);
    painter.SetLook(panel, {.alignment = alignment});
    painter.WriteSvg(stage, svg);
    EXPECT_EQ(ReadXmlAttribute(svg, "direction"), direction) << label;
    EXPECT_EQ(ReadXmlAttribute(svg, "text-anchor"), anchor) << label;
    EXPECT_EQ(ReadXmlText(svg), label);
  }
}

TEST_F(Files, AnSvgNamesItsFontsInCss) {
  for (const auto& [families, css] :
       {std::pair("Source Sans 3", R"("Source Sans 3")"), std::pair(" Inter ,, Sans,", R"("Inter", sans-serif)"),
        std::pair("Serif,Mono,MONOSPACE,sans-serif,system-ui", "serif, monospace, monospace, sans-serif, system-ui"),
        std::pair(R"(Baker's "Best" \ <1>, inherit)", R"("Baker's \"Best\" \\ <1>", "inherit")"),
        std::pair(" , ", "sans-serif")}) {
    painter.SetFont(families);
    painter.WriteSvg(stage, svg);
    EXPECT_EQ(ReadXmlAttribute(svg, "font-family"), Log{css});
  }
}

TEST_F(Files, AnSvgHoldsOnlyWhatLiesNearTheStageOfAHugeShapeOrLabel) {
  Panel({100, 100}, {3e5F, 40}).SetOrientation(Degree(30), Vector3::ZAXIS);
  const Actor giant = Panel({100, 100}, {30, 30}, Color::TRANSPARENT);
  giant.SetLabel("I");
  giant.SetScale(1, 5000, 1);
  painter.WriteSvg(stage, svg);
  EXPECT_EQ(ReadXmlText(svg), "");
  const Log paths = ReadXmlAttribute(svg, "d");
  EXPECT_EQ(paths.size(), 2U);
  for (std::string path : paths) {
    std::ranges::replace_if(path, [](char letter) { return letter >= 'A'; }, ' ');
    std::istringstream numbers(path);
    double farthest = 0;
    for (double number = 0; numbers >> number;) {
      farthest = std::max(farthest, std::abs(number - 100));
    }
    EXPECT_GE(farthest, 100) << path;
    EXPECT_LT(farthest, 200) << path;
  }
}

TEST_F(Files, AnSvgHoldsWhatShowsOfAHugeImage) {
  painter.SetLook(Panel({100, 100}, {3e5F, 40}), {.image = Cairo::Image({4, 4})});
  painter.WriteSvg(stage, svg);
  EXPECT_EQ(ReadXmlAttribute(svg, "width"), (Log{"200", "100%", "200"}));  // the file, its background and the image
  EXPECT_EQ(ReadXmlAttribute(svg, "transform"), Log{});
}

TEST_F(Files, AnSvgHasEachOutlineWhereItIs) {
  Panel({50, 60}, {20, 10}, {1, 0, 0, 0.5F});
  Ball("ball", {150, 150, 0}, 40);
  painter.WriteSvg(stage, svg);
  const std::string xml = ReadFile(svg);
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "L 60 55L 60 65L 40 65L 40 55Z' fill='#ff0000' fill-opacity='0.5'", xml);
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "C 161.05 130 170 138.95 170 150", xml);  // 20 px times 0.5523
}

TEST_F(Files, AGifPlaysBackExactlyWhileTheColoursFit) {
  const Actor panel = Panel({30, 30}, {21, 21}, Color::YELLOW);
  std::vector<std::vector<std::uint32_t>> expected;
  Cairo::GifWriter writer(gif);
  for (const float x : {30.0F, 35.3F, 150.0F}) {
    panel.SetPosition(x, x);
    const Cairo::Image image = painter.Render(stage);
    expected.emplace_back(image.GetPixels().begin(), image.GetPixels().end());
    writer.AddFrame(image, 1.0F / 30);
  }
  writer.Finish();
  const PlayedGif played(gif);
  EXPECT_TRUE(played.frames == expected);
  EXPECT_EQ(played.delays, (std::vector{3, 4, 3}));
}

TEST_F(Files, AGifWithFewColoursKeepsTheFlatOnes) {
  Ball("a", {50, 100, 0}, 80).SetColor(Color::RED);
  Ball("b", {150, 100, 0}, 80).SetColor(Color::YELLOW);
  Cairo::GifWriter(gif, 4).AddFrame(painter.Render(stage), 1);
  const std::vector<std::uint32_t> frame = PlayedGif(gif).frames.at(0);
  EXPECT_EQ(frame[0], 0xFF0000FF);
  EXPECT_EQ(frame[100 * 200 + 50], 0xFFFF0000);
  EXPECT_EQ(frame[100 * 200 + 150], 0xFFFFFF00);
}

TEST_F(Files, AGifKeepsTimeWhenFramesComeTooFast) {
  const Actor panel = Panel({0, 0}, {10, 10});
  Cairo::GifWriter writer(gif);
  for (int frame = 0; frame < 120; ++frame) {
    panel.SetPosition(static_cast<float>(frame), 50);
    writer.AddFrame(painter.Render(stage, 0.25F), 1.0F / 120);
  }
  writer.Finish();
  const std::vector<int> delays = PlayedGif(gif).delays;
  EXPECT_NEAR(std::accumulate(delays.begin(), delays.end(), 0), 100, 2);
  EXPECT_EQ(*std::min_element(delays.begin(), delays.end()), 2);
}

TEST_F(Files, ARecordingRunsUntilTheStageIsIdle) {
  Floor(200);
  Ball("ball", {100, 20, 0}, 40).SetColor(Color::RED);
  painter.RecordGif(stage, gif);
  EXPECT_TRUE(stage.IsIdle());
  const PlayedGif played(gif);
  EXPECT_EQ(played.frames.front()[20 * 200 + 100], 0xFFFF0000);
  EXPECT_EQ(played.frames.back()[20 * 200 + 100], 0xFF0000FF);
  EXPECT_EQ(played.frames.back()[180 * 200 + 100], 0xFFFF0000);
}

TEST_F(Files, AFullDiskLeavesTheOldPictureWhole) {
  Panel({100, 100}, {80, 60});
  const std::filesystem::path path = folder / "picture";
  const std::vector<std::function<void()>> writers{[&] { painter.WritePng(stage, path); },
                                                   [&] { painter.WriteSvg(stage, path); },
                                                   [&] { painter.RecordGif(stage, path); }};
  for (const auto& write : writers) {
    std::ofstream(path) << "old";
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{16, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const std::string refusal = RefusalOf(write);
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_NE(std::signal(SIGXFSZ, handler), SIG_ERR);

    EXPECT_PRED_FORMAT2(::testing::IsSubstring, "was not written: File too large", refusal);
    std::string kept;
    std::ifstream(path) >> kept;
    EXPECT_EQ(kept, "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 1);
  }
}

TEST_F(Files, AnUnwritablePathIsAClearError) {
  const std::filesystem::path missing = folder / "missing" / "file";
  const std::string reason = "missing/file\" was not written: No such file or directory";
  EXPECT_REFUSED(painter.WritePng(stage, missing), reason);
  EXPECT_REFUSED(painter.WriteSvg(stage, missing), reason);
  EXPECT_REFUSED(painter.RecordGif(stage, missing), reason);
  EXPECT_REFUSED(painter.WritePng(stage, folder), "Is a directory");
}

TEST_F(Files, AGifWriterRefusesMisuse) {
  EXPECT_REFUSED(Cairo::GifWriter(gif, 256), "colors is 256");
  EXPECT_FALSE(exists(gif));
  Cairo::GifWriter writer(gif);
  EXPECT_REFUSED(writer.Finish(), "no frame");
  const Cairo::Image image({4, 4});
  EXPECT_REFUSED(writer.AddFrame(image, -1), "seconds is -1");
  writer.AddFrame(image, 1);
  EXPECT_REFUSED(writer.AddFrame(Cairo::Image({5, 4}), 1), "5 by 4, but must be 4 by 4");
  writer.Finish();
  EXPECT_REFUSED(writer.AddFrame(image, 1), "finished");
  EXPECT_EQ(PlayedGif(gif).delays, std::vector{100});
}

TEST(SvgContent, ClipsEncloseTheirChildrenAndAnImageIsStoredOnce) {
  const Canvas canvas;
  const Actor window = canvas.Panel({100, 100}, {100, 100});
  window.SetClipsChildren(true);
  const Cairo::Look look{.image = Cairo::Image({4, 4}),
                         .draw = [](cairo_t* context, const Actor&) { cairo_paint(context); }};
  for (const float x : {0.0F, 100.0F}) {
    window.Add(canvas.Panel({x, 50}, {50, 50}));
    canvas.painter.SetLook(window.GetChildAt(window.GetChildCount() - 1), look);
  }
  canvas.Panel({20, 20}, {40, 20}).SetLabel("after");
  canvas.painter.WriteSvg(canvas.stage, canvas.folder / "a.svg");
  EXPECT_EQ(ReadXmlText(canvas.folder / "a.svg"), "after");
  const std::string svg = ReadFile(canvas.folder / "a.svg");
  EXPECT_EQ(svg.find("image/png"), svg.rfind("image/png"));
  const std::array places{svg.find("<g clip-path"),   svg.find("<use"),  svg.find("image/svg+xml"), svg.rfind("<use"),
                          svg.rfind("image/svg+xml"), svg.rfind("</g>"), svg.find("after")};
  EXPECT_TRUE(std::ranges::is_sorted(places)) << svg;
}

}  // namespace
}  // namespace DaliDynamics::Testing
