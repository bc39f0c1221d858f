#include <dali-dynamics/cairo/text-shape.h>

#include <fstream>

#include "canvas-fixture.h"

namespace DaliDynamics::Testing {
namespace {

struct PictureShapes : ::testing::Test, Canvas {
  std::filesystem::path Write(const std::string& bytes, const char* name = "picture.svg") const {
    std::ofstream(folder / name, std::ios::binary) << bytes;
    return folder / name;
  }
  /// The left, top, right and bottom of a shape.
  static std::array<float, 4> FindSides(const DynamicsShape& shape) {
    const auto [left, right] = std::ranges::minmax(shape.GetPoints(), {}, &Vector3::x);
    const auto [top, bottom] = std::ranges::minmax(shape.GetPoints(), {}, &Vector3::y);
    return {left.x, top.y, right.x, bottom.y};
  }
};

// Each draws the square from (6, 6) to (18, 12) of 24 by 24, in the manner of one tool.
TEST_F(PictureShapes, AnSvgLinesUpHoweverItWasWritten) {
  const std::string svg = R"(<svg xmlns="http://www.w3.org/2000/svg" )";
  for (
      const std::string& file :
      {"\xEF\xBB\xBF<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"no\"?>\r\n<!-- Created with Inkscape "
       "-->\r\n" +
           svg +
           R"x(width="24mm" height="24mm" viewBox="0 0 24 24" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape">
               <g inkscape:groupmode="layer" transform="translate(-94,-194)"><rect style="fill:#000" x="100" y="200" width="12" height="6"/></g></svg>)x",
       svg +
           R"x(width="24" height="24" viewBox="0 0 24 24" fill="none"><g clip-path="url(#c)"><path fill-rule="evenodd" d="M6 6H30V12H6V6Z" fill="black"/></g>
               <defs><clipPath id="c"><rect width="18" height="24" fill="white"/></clipPath></defs></svg>)x",
       svg + R"(viewBox="0 0 24 24"><path d="M6 6h12v6H6z"/></svg>)",
       svg + R"(width="24" height="24"><path d="M6 9h12" stroke="currentColor" stroke-width="6"/></svg>)",
       svg +
           R"(width="100%" height="100%" viewBox="0 0 24 24"><style>.a{fill:red}</style><rect class="a" x="6" y="6" width="12" height="6"/></svg>)"}) {
    const Cairo::Image image = Cairo::Image::ReadSvg(Write(file), {144, 96});
    EXPECT_EQ(FindSides(Cairo::NewImageShape(image, {72, 48, 1})), (std::array<float, 4>{-12, -12, 12, 0})) << file;
  }
}

TEST_F(PictureShapes, APngFallsAndIsPaintedWholeWhereItsBodyIs) {
  const Cairo::Image drawn({80, 80});
  cairo_arc(drawn.GetContext(), 25, 25, 20, 0, 2 * PI);
  cairo_fill(drawn.GetContext());
  drawn.WritePng(folder / "disc.png");
  Floor(200);
  const Actor actor = Panel({100, 50}, {80, 80});
  const Cairo::Image image = Cairo::Image::ReadPng(folder / "disc.png");
  actor.EnableDynamics(DynamicsBodyConfig::New()).SetShape(Cairo::NewImageShape(image, actor.GetCurrentSize()));
  painter.SetLook(actor, {.image = image, .clipsImage = false});
  EXPECT_NEAR(Coverage(), PI * 20 * 20, 5);
  ASSERT_TRUE(Settle());
  const Vector3 centre = actor.GetCurrentWorldTransform().Apply({-15, -15, 0});
  EXPECT_NEAR(centre.y, 180, 1.5F);
  EXPECT_EQ(At(static_cast<int>(centre.x), 195).a, 1);
}

TEST_F(PictureShapes, AnSvgLoadsNothingFromOutsideAndOtherFormatsAreNamed) {
  const Cairo::Image black({8, 8});
  cairo_paint(black.GetContext());
  black.WritePng(folder / "black.png");
  for (const std::string& link : {std::string("black.png"), "file://" + (folder / "black.png").string()}) {
    const Cairo::Image image = Cairo::Image::ReadSvg(
        Write(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><image width="8" height="8" href=")" + link +
              R"("/></svg>)"),
        {8, 8});
    EXPECT_REFUSED(Cairo::NewImageShape(image, Vector3::ONE), "empty");
  }
  EXPECT_REFUSED(Cairo::Image::ReadSvg(folder / "black.png", {8, 8}), "image/png");
  EXPECT_REFUSED(Cairo::Image::ReadPng(Write("\xFF\xD8\xFF\xE0 JFIF", "photo.png")), "image/jpeg");
  EXPECT_REFUSED(Cairo::Image::ReadSvg(Write("<svg"), {8, 8}), "whole SVG");
  EXPECT_REFUSED(Cairo::Image::ReadSvg(folder / "none.svg", {8, 8}), "No such file");
  EXPECT_REFUSED(Cairo::Image::ReadSvg(Write("<svg/>"), {8, 0}), "size.y");
}

TEST_F(PictureShapes, AChainIsPaintedAsALine) {
  Show(DynamicsShape::NewChain({{-50, 0}, {0, 0}, {30, 40}}, 10));
  EXPECT_NEAR(Coverage(), 2 * (50 + 50), 10);
}

TEST(TextShapes, AColourEmojiHasItsOutline) {
  const std::vector<Cairo::Letter> letters =
      Cairo::NewLetters("Hi 🎉🔴", {.families = "DejaVu Sans, Noto Color Emoji", .size = 100}, 1);
  ASSERT_EQ(letters.size(), 4U);
  EXPECT_EQ(letters[2].text, "🎉");
  ASSERT_EQ(letters[3].shape.GetRings().size(), 1U);
  const float radius = letters[3].shape.GetSize().x / 2;
  EXPECT_NEAR(radius, 50, 10);
  for (const Vector2& point : letters[3].shape.GetRings()[0]) {
    EXPECT_NEAR(point.Length(), radius, 2);
  }
  EXPECT_GT(letters[3].position.x, letters[2].position.x + 2 * radius);
}

TEST(TextShapes, MarksStayWithTheirLettersAndAMissingCharacterIsRefused) {
  for (const std::vector<std::string>& letters :
       std::vector<std::vector<std::string>>{{"كَ", "تَ", "بَ"}, {"שָׁ", "ל"}, {"ที่", "นี่"}, {"कि", "ता", "ब"}}) {
    std::string word;
    for (const std::string& letter : letters) {
      word += letter;
    }
    std::vector<std::string> found;
    for (const Cairo::Letter& letter : Cairo::NewLetters(word, {}, 1)) {
      found.push_back(letter.text);
    }
    EXPECT_TRUE(std::ranges::is_permutation(found, letters)) << word << " gives " << ::testing::PrintToString(found);
  }
  EXPECT_REFUSED(Cairo::NewLetters("a\U0010ABCD", {}, 1), "U+10ABCD");
}

TEST(TextShapes, AParagraphIsOneShape) {
  std::string line = "Sphinx of black quartz, judge my vow. Pack my box soon.\n";
  std::string paragraph;
  for (int count = 0; count < 20; ++count) {
    paragraph += line;
  }
  EXPECT_NEAR(Cairo::NewTextShape(paragraph, {}, 1).GetSize().y, Cairo::NewTextShape(line, {}, 1).GetSize().y + 19 * 80,
              0.1F);
}

}  // namespace
}  // namespace DaliDynamics::Testing
