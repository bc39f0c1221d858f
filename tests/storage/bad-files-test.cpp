#include "../support/dice.h"
#include "observer.h"
#include "stage-bytes.h"

// NOLINTNEXTLINE(readability-identifier-naming,readability-redundant-declaration): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t count);

namespace DaliDynamics::Testing {
namespace {

std::string SaveOneBall() {
  const TestScene scene(true);
  scene.Ball("ball", {}, 20, 3);
  scene.Ticks(1);
  return Saved(scene.stage);
}

/// A key and a float, in CBOR.
std::string Entry(const std::string& key, float value) {
  std::string bits = StageFile::LittleEndian(std::bit_cast<std::uint32_t>(value), 4);
  std::ranges::reverse(bits);
  return static_cast<char>(0x60 + key.size()) + key + '\xFA' + bits;
}

std::string Replacing(const std::string& bytes, const std::string& old, const std::string& replacement) {
  StageFile file = StageFile::Split(bytes);
  file.model.replace(file.model.find(old), old.size(), replacement);
  return file.Join();
}

TEST(BadFiles, R4_EveryTruncationIsCalledThat) {
  const std::string bytes = SaveOneBall();
  for (std::size_t length = 0; length < bytes.size(); ++length) {
    EXPECT_REFUSED(Loaded(bytes.substr(0, length)), "truncated");
  }
  std::istringstream throwing(bytes.substr(0, 100));
  throwing.exceptions(std::ios::failbit | std::ios::eofbit);
  EXPECT_REFUSED(Stage::Load(throwing), "truncated");
}

TEST(BadFiles, R4_EveryFlippedBitIsNoticed) {
  const std::string bytes = SaveOneBall();
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string damaged = bytes;
    damaged[at] = static_cast<char>(damaged[at] ^ (1U << (at % 8)));
    EXPECT_REFUSED(Loaded(damaged), at < 8 ? "not a DaliDynamics stage file" : "damaged");
  }
}

TEST(BadFiles, R4_ForeignAndNewerOnesAreCalledThat) {
  EXPECT_REFUSED(Loaded("{\"actors\": []}"), "not a DaliDynamics stage file");
  EXPECT_REFUSED(Loaded("\211PNG\r\n\032\n" + std::string(100, '\0')), "not a DaliDynamics stage file");
  StageFile file = StageFile::Split(SaveOneBall());
  file.version = 3;
  EXPECT_REFUSED(Loaded(file.Join()), "newer than this library; it has format version 3");
}

TEST(BadFiles, R4_CountsAreNotBelieved) {
  const std::string bytes = SaveOneBall();
  EXPECT_REFUSED(Loaded(StageFile::Split(bytes).GetHeader(std::uint64_t{1} << 62U) + "little"), "truncated");
  EXPECT_REFUSED(Loaded(Replacing(bytes, "parents\x81", "parents\x9B" + std::string(8, '\x7F'))),
                 "more than the file can hold");
  EXPECT_REFUSED(Loaded(Replacing(bytes, "name\144ball", "name\x7B" + std::string(8, '\x7F'))), "runs past the end");
}

TEST(BadFiles, R4_ValuesPassTheChecksOfArguments) {
  const std::string bytes = SaveOneBall();
  EXPECT_EQ(Body(Named(Loaded(Replacing(bytes, Entry("mass", 3), Entry("mass", 4))), "ball")).GetMass(), 4);
  EXPECT_REFUSED(Loaded(Replacing(bytes, Entry("mass", 3), Entry("mass", -1))),
                 "the file is damaged; bodies[0].settings.mass is -1; it must be from 0 to 1e+09");
  EXPECT_REFUSED(Loaded(Replacing(bytes, Entry("mass", 3), Entry("mass", NAN))), "mass is nan");
  EXPECT_REFUSED(Loaded(Replacing(bytes, Entry("tickRate", 60), Entry("tickRate", 1e9F))), "roster.world.tickRate");
  EXPECT_REFUSED(Loaded(Replacing(bytes, "sphere", "sphinx")), "none of the known kinds");
  EXPECT_REFUSED(Loaded(Replacing(bytes, "parents\x81\x01", "parents\x81\x02")), "roster.parents[0] is 2");
  EXPECT_REFUSED(Loaded(Replacing(bytes, Entry("mass", 3), Entry("mess", 3))), "a key that is unknown");
}

TEST(BadFiles, R4_ASeededRunOfTheFuzzTarget) {
  int opened = 0;
  int refused = 0;
  for (const bool planar : {true, false}) {
    const Showcase scene(ShowcaseConfig(planar));
    RunFrames(scene.stage, 45);
    const StageFile whole = StageFile::Split(Saved(scene.stage));
    Dice dice(planar ? 1 : 2);
    for (int run = 0; run < 120; ++run) {
      StageFile file = whole;
      std::string& section = dice.OneIn(3) ? file.warm : file.model;
      // Most bytes are those of keys, where a change is soon refused, so half of the changes go for a number.
      std::size_t at = dice.Below(section.size());
      at = dice.OneIn(2) ? std::min(section.find('\xFA', at), section.size() - 2) + 1 : at;
      section[at] = static_cast<char>(dice.Below(256));
      const std::string bytes = file.Join();
      ++(RefusalOf([&] { Loaded(bytes); }).empty() ? opened : refused);
      std::vector<std::uint8_t> data(bytes.begin(), bytes.end());
      data.back() ^= 1U;  // the target mends it
      LLVMFuzzerTestOneInput(data.data(), data.size());
    }
  }
  EXPECT_GT(opened, 40);
  EXPECT_GT(refused, 40);
}

}  // namespace
}  // namespace DaliDynamics::Testing
