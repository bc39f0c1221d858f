#include <locale>

#include "outline-checks.h"

namespace DaliDynamics::Testing {
namespace {

DynamicsShape FromPath(std::string_view path, float tolerance = 0.01F) {
  return DynamicsShape::NewFromSvgPath(path, 1, DynamicsShape::NON_ZERO, tolerance);
}

TEST(SvgPaths, EverySpellingOfARectangleGivesTheSameCentredShape) {
  for (const char* path :
       {"M10 20 L50 20 L50 40 L10 40 Z", "M10,20 50,20 50,40 10,40", "m10 20h40v20H10z", "m10 20 40 0 0 20-40 0z",
        " \t\r\nM 1e1 , +2.e1\nH.5e2 V4000E-2 h-20-20\fz ", "M0 0m10 20h39.5.5v20h-40zM900 900",
        "M10 20H50V40H10ZM0 0 900 0Z", "M10 20A0 5 0 0 0 50 20V40H10", "M10 20h40a5 5 0 0 0 0 0v20h-40v1e-999",
        "M10 20h40zv20h40v-20", "M10 20h20h20v20h-40"}) {
    SCOPED_TRACE(path);
    const DynamicsShape shape = FromPath(path);
    ExpectArea(shape, 800);
    for (const Vector3& point : shape.GetPoints()) {
      EXPECT_EQ(std::abs(point.y), 10);
      EXPECT_LE(std::abs(point.x), 20);
    }
  }
}

TEST(SvgPaths, CurvesEncloseWhatTheirEquationsSay) {
  const float slack = 4;  // the tolerance, times the length
  ExpectArea(FromPath("M0 0Q50 100 100 0z"), 2.0F / 3 * 100 * 50, slack);
  ExpectArea(FromPath("M0 0q25 50 50 0t50 0"), 2 * 2.0F / 3 * 50 * 25, slack);
  ExpectArea(FromPath("M0 0C0 100 100 100 100 0z"), 0.6F * 100 * 100, slack);
  ExpectArea(FromPath("M0 0c0 50 50 50 50 0s50-50 50 0"), 2 * 0.6F * 50 * 50, slack);
  // After another kind of segment there is no control point to mirror.
  ExpectArea(FromPath("M0 0Q25 0 50 0S50 50 50 50T0 0"), 50 * 50 / 2.0F, slack);
  ExpectArea(FromPath("M0 0A50 50 0 0 1 50 50L0 50z"), PI * 2500 / 4, slack);
  ExpectArea(FromPath("M0 0A50 50 0 1 0 50 50L0 50z"), PI * 2500 * 3 / 4, slack);
  ExpectArea(FromPath("M0 0A50 50 0 0 0 50 50L0 50z"), 2500 - PI * 2500 / 4, slack);
  ExpectArea(FromPath("M0 0a-1-1 0 00.0 100 1 1 0 000-100"), PI * 2500, slack);
  const DynamicsShape upright = FromPath("M0 0a60 20 90 0 0 0 120 60 20 90 0 0 0-120");
  ExpectArea(upright, PI * 60 * 20, slack);
  EXPECT_TRUE(Near(upright.GetSize(), {40, 120, 1}, 0.03F));
}

TEST(SvgPaths, ACircleStaysWithinItsTolerance) {
  for (const float tolerance : {0.01F, 0.25F, 3.0F}) {
    const Ring ring = FromPath("M0 0a200 200 0 0 0 400 0 200 200 0 0 0-400 0", tolerance).GetRings().at(0);
    EXPECT_LT(static_cast<float>(ring.size()), 1.2F * PI * std::sqrt(100 / tolerance) + 2);
    for (std::size_t at = 0; at < ring.size(); ++at) {
      EXPECT_NEAR(((ring[at] + ring[(at + 1) % ring.size()]) / 2).Length(), 200, tolerance + 1e-3F);
    }
  }
}

TEST(SvgPaths, AnErrorGivesItsOffset) {
  for (const auto& [path, offset] : std::vector<std::pair<std::string, int>>{{"", 0},
                                                                             {"L0 0", 0},
                                                                             {"M0", 2},
                                                                             {"M0 0L5 5 7", 10},
                                                                             {"M0 0L5,,5", 7},
                                                                             {"M,0 0", 1},
                                                                             {"M0 0X", 4},
                                                                             {"M0 0h5z 3", 8},
                                                                             {"M0 0h1e", 7},
                                                                             {"M0 0h-.", 7},
                                                                             {"M0 0a5 5 0 2 0 1 1", 11},
                                                                             {"M0 0h1e999", 5},
                                                                             {"M0 0hnan", 5},
                                                                             {"M0 0h0x10", 6},
                                                                             {"M0 0h9e6 9e6", 9},
                                                                             {std::string("M0 0\0", 5), 4},
                                                                             {"M0 0h\xE2\x88\x92"
                                                                              "5",
                                                                              5}}) {
    EXPECT_REFUSED(FromPath(path), "NewFromSvgPath: at offset " + std::to_string(offset) + " of");
  }
}

TEST(SvgPaths, LimitsAreKept) {
  EXPECT_REFUSED(FromPath("M0 0" + std::string(Limits::SVG_PATH_BYTES, ' ')), "the length of the path");
  EXPECT_REFUSED(FromPath("M0 0a1e6 1e6 0 1 0 1 1", 1e-30F), "more than 10000 points");
  EXPECT_REFUSED(FromPath("M0 0h5v5", 0), "tolerance");
  EXPECT_REFUSED(FromPath("M0 0h5z"), "no area");
  EXPECT_REFUSED(FromPath("M0 0h5h5z"), "no area");
}

TEST(SvgPaths, ALocaleWithDecimalCommasChangesNothing) {
  struct Commas : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Commas));
  const Vector3 size = FromPath("M0,0h2.5v1.5").GetSize();
  const std::string message = RefusalOf([] { DynamicsShape::NewPolygon({{0, 0}, {1, 1}, {1, 0}, {0, 1}}, 1); });
  std::locale::global(before);
  EXPECT_EQ(size, Vector3(2.5F, 1.5F, 1));
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "(0.5, 0.5)", message);
}

// The same random path as an editor writes it, and with relative steps and no needless character.
std::pair<std::string, std::string> SpellTwice(Dice& dice) {
  std::string plain = "M 0 0 L 90 0 L 0 90 Z M 0 0";
  std::string tight = "m0 0h90L0 90zm0 0";
  std::array<int, 2> pen{};
  const auto write = [&](int eighths, int origin) {
    plain += " " + std::to_string(eighths / 8.0);
    const int step = eighths - origin;
    tight += (step < 0 || tight.back() >= 'a' ? "" : " ") + std::to_string(step * 125) + "e-3";
  };
  for (std::size_t left = 1 + dice.Below(8); left > 0; --left) {
    const char command = dice.OneOf({'l', 'c', 's', 'q', 't', 'a', 'm'});
    plain += std::string{' ', static_cast<char>(command - 'a' + 'A')};
    tight += command;
    if (command == 'a') {
      for (int number = 0; number < 3; ++number) {
        write(static_cast<int>(80 + dice.Below(400)), 0);
      }
      const std::string flags{dice.OneOf({'0', '1'}), dice.OneOf({'0', '1'})};
      plain += std::string{' ', flags[0], ',', flags[1]};
      tight += " " + flags;
    }
    const std::array<int, 2> origin = pen;
    for (int number = 0; number < (command == 'c' ? 6 : (command == 's' || command == 'q' ? 4 : 2)); ++number) {
      write(pen.at(number % 2) = static_cast<int>(dice.Below(800)), origin.at(number % 2));
    }
  }
  return {plain, tight};
}

TEST(SvgPaths, RandomPathsReadAlikeInBothSpellingsAndDamagedOnesAreReadOrRefused) {
  int refused = 0;
  for (std::uint32_t seed = 1; seed <= 300; ++seed) {
    Dice dice(seed);
    auto [plain, tight] = SpellTwice(dice);
    SCOPED_TRACE(::testing::Message() << plain << " and " << tight);
    const DynamicsShape shape = FromPath(plain, 0.25F);
    EXPECT_EQ(shape.GetRings(), FromPath(tight, 0.25F).GetRings());
    EXPECT_NEAR(GetSolidArea(shape), GetRingArea(shape), 0.1F);
    tight[dice.Below(tight.size())] = dice.OneOf({'.', '-', 'e', 'z', 'A', '9', ',', '\0'});
    const std::string message = RefusalOf([path = tight] { FromPath(path, 0.25F); });
    refused += message.empty() ? 0 : 1;
    EXPECT_TRUE(message.empty() || message.starts_with("DynamicsShape::NewFromSvgPath: ")) << message;
  }
  EXPECT_GT(refused, 30);
}

}  // namespace
}  // namespace DaliDynamics::Testing
