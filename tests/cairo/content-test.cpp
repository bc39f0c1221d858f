#include <dali-dynamics/cairo/text-shape.h>

#include "canvas-fixture.h"

namespace DaliDynamics::Testing {
namespace {

// Red on the left and blue on the right, twice as wide as high.
Cairo::Image TwoColors() {
  const Cairo::Image image({40, 20});
  for (const double x : {0.0, 20.0}) {
    cairo_set_source_rgb(image.GetContext(), x == 0 ? 1 : 0, 0, x == 0 ? 0 : 1);
    cairo_rectangle(image.GetContext(), x, 0, 20, 20);
    cairo_fill(image.GetContext());
  }
  return image;
}

void FillRightOfCentre(cairo_t* context, const Actor& /*actor*/) {
  cairo_set_source_rgb(context, 0, 0, 1);
  cairo_rectangle(context, 0, -5, 40, 10);
  cairo_fill(context);
}

struct Content : ::testing::TestWithParam<bool>, Canvas {
  Content() : Canvas(GetParam()) {}
};
INSTANTIATE_TEST_SUITE_P(, Content, ::testing::Bool(), [](const auto& test) { return test.param ? "flat" : "solid"; });

TEST_P(Content, AnImageIsFittedStaysWithinTheEdgeAndFadesWithItsActor) {
  const Actor photo = Panel({100, 100}, {100, 100});
  painter.SetLook(photo, {.image = TwoColors(), .imageFit = Cairo::Fit::CONTAIN});
  EXPECT_NEAR(Coverage(), 5000, 5);
  painter.SetLook(photo, {.image = TwoColors(), .imageFit = Cairo::Fit::STRETCH});
  EXPECT_NEAR(Coverage(), 10000, 5);
  painter.SetLook(photo, {.cornerRadius = 50, .image = TwoColors()});
  EXPECT_NEAR(Coverage(), PI * 2500, 20);
  EXPECT_EQ(At(70, 100), Color::RED);
  photo.SetOrientation(Degree(90), Vector3::ZAXIS);
  EXPECT_EQ(At(100, 130), Color::BLUE);
  photo.SetColor({1, 1, 1, 0.5F});
  EXPECT_NEAR(Coverage(), PI * 1250, 30);
  photo.SetScale(0);
  EXPECT_EQ(Coverage(), 0);
}

TEST_P(Content, AFunctionDrawsInItsActorsSpaceAndInStackingOrder) {
  const Actor actor = Panel({100, 100}, {20, 20}, Color::RED);
  actor.SetOrientation(Degree(90), Vector3::ZAXIS);
  actor.SetScale(2);
  painter.SetLook(actor, {.draw = FillRightOfCentre});
  Panel({100, 110}, {4, 4}, Color::GREEN);
  EXPECT_EQ(At(100, 90), Color::RED);
  EXPECT_EQ(At(105, 110), Color::BLUE);
  EXPECT_EQ(At(100, 175), Color::BLUE);
  EXPECT_EQ(At(100, 110), Color::GREEN);
}

TEST_P(Content, ClipsNestAndEndWithTheirActors) {
  const Actor outer = Panel({50, 50}, {60, 60}, Color::TRANSPARENT);
  const Actor inner = Panel({60, 60}, {40, 40}, Color::TRANSPARENT);
  const Actor wide = Panel({0, 0}, {500, 500});
  outer.Add(inner);
  inner.Add(wide);
  Panel({150, 150}, {10, 10});
  const float later = 100;
  const float slack = GetParam() ? 0.5F : 25;  // a solid's seams are closed by a stroke
  inner.SetClipsChildren(true);
  EXPECT_NEAR(Coverage(), 40 * 40 + later, slack);
  outer.SetClipsChildren(true);
  EXPECT_NEAR(Coverage(), 20 * 20 + later, slack);
  inner.SetClipsChildren(false);
  painter.SetLook(outer, {.cornerRadius = 30});
  EXPECT_NEAR(Coverage(), PI * 900 + later, slack + 10);
}

TEST_P(Content, AHoleIsLeftEmptyAndItsBridgeIsNotStroked) {
  const Actor frame = Show(DynamicsShape::NewFromSvgPath("M0 0h100v100H0zm20 20v60h60V20z", 10));
  EXPECT_EQ(At(100, 100).a, 0);
  frame.SetColor(Color::TRANSPARENT);
  painter.SetLook(frame, {.outlineColor = Color::RED});
  EXPECT_EQ(At(70, 100), Color::RED);
  for (const auto& [x, y] : {std::pair(60, 60), std::pair(139, 60), std::pair(60, 139), std::pair(139, 139)}) {
    EXPECT_EQ(At(x, y).a, 0);
  }
}

TEST(ContentFaults, AFunctionThatThrowsOrSpoilsItsContextIsReported) {
  const Canvas canvas;
  const Actor actor = canvas.Panel({100, 100}, {20, 20});
  canvas.painter.SetLook(actor, {.draw = [](cairo_t*, const Actor&) { throw std::runtime_error("mine"); }});
  const Cairo::Image image({200, 200});
  EXPECT_THROW(canvas.painter.Paint(canvas.stage, image.GetContext()), std::runtime_error);
  cairo_matrix_t matrix;
  cairo_get_matrix(image.GetContext(), &matrix);
  EXPECT_EQ(matrix.x0, 0);
  canvas.painter.SetLook(actor, {.draw = [](cairo_t* context, const Actor&) { cairo_scale(context, 0, 0); }});
  EXPECT_REFUSED(canvas.painter.Render(canvas.stage), "Look::draw");
}

TEST(ContentFiles, APngIsReadBackAndOneThatIsMissingOrDamagedIsRefused) {
  const Canvas canvas;
  const std::filesystem::path path = canvas.folder / "two.png";
  EXPECT_REFUSED(Cairo::Image::ReadPng(path), "two.png\": No such file");
  const Cairo::Image written = TwoColors();
  written.WritePng(path);
  EXPECT_TRUE(std::ranges::equal(Cairo::Image::ReadPng(path).GetPixels(), written.GetPixels()));
  resize_file(path, 50);
  EXPECT_REFUSED(Cairo::Image::ReadPng(path), "a whole PNG");
}

TEST(TextShapes, LettersHaveTheirHolesAndLieWhereTheWholeTextHasThem) {
  const Cairo::Font font{"DejaVu Sans", 60};
  const std::string text = "Bo i\n\u00e9L";
  const std::vector<Cairo::Letter> letters = Cairo::NewLetters(text, font, 5);
  Log seen;
  const Canvas apart;
  for (const Cairo::Letter& letter : letters) {
    seen.push_back(letter.text + std::to_string(letter.shape.GetRings().size()));
    apart.Show(letter.shape).SetPosition(Vector3(letter.position) + Vector3(100, 100, 0));
  }
  EXPECT_EQ(seen, (Log{"B3", "o2", "i2", "\u00e93", "L1"}));
  EXPECT_NEAR(letters.back().shape.GetSize().y, 60 * 1493 / 2048.0F, 0.1F);  // the font's capital height
  const Canvas whole;
  whole.Show(Cairo::NewTextShape(text, font, 5));
  const Cairo::Image one = apart.painter.Render(apart.stage);
  const Cairo::Image two = whole.painter.Render(whole.stage);
  EXPECT_TRUE(std::ranges::equal(one.GetPixels(), two.GetPixels(), [](auto a, auto b) {
    return std::abs(static_cast<int>(a >> 24U) - static_cast<int>(b >> 24U)) < 32;
  }));
}

TEST(TextShapes, TextFromTheRightComesFromTheLeftAndBadTextIsRefused) {
  const std::vector<Cairo::Letter> letters = Cairo::NewLetters("\u05d0\u05d1", {"DejaVu Sans"}, 5);
  ASSERT_EQ(letters.size(), 2U);
  EXPECT_EQ(letters[0].text, "\u05d1");
  EXPECT_LT(letters[0].position.x, letters[1].position.x);
  EXPECT_TRUE(Cairo::NewLetters(" ", {}, 5).empty());
  EXPECT_REFUSED(Cairo::NewTextShape(" ", {}, 5), "no outline");
  EXPECT_REFUSED(Cairo::NewTextShape("a", {.size = NAN}, 5), "font.size");
  EXPECT_REFUSED(Cairo::NewLetters("a", {}, 0), "depth");
  EXPECT_REFUSED(Cairo::NewTextShape(std::string(10001, 'B'), {}, 5), "the length of the text");
}

}  // namespace
}  // namespace DaliDynamics::Testing
