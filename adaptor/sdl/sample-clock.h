#pragma once

#include <cstdint>
#include <optional>

namespace DaliDynamics::Sdl {

/// Works out when a pointer's events happened. SDL2 stamps an event when it is pumped, so all those of a frame come in
/// one batch with one stamp. A device reports at a steady rate, which the batches in the middle of a stroke reveal.
/// sdl2-compat gives the device's times instead, which shows in a batch whose stamps are spread out.
class SampleClock {
 public:
  /// Whether an event with that stamp is the first of a batch. `frame` counts the frames that were drawn.
  bool StartsBatch(double stamp, std::uint64_t frame) const;
  /// `motions` is how many of this pointer's the batch holds, as far as is known, and `lastStamp` is that of the last.
  void StartBatch(double stamp, std::uint64_t frame, int motions, double lastStamp);
  /// In s, of the next motion.
  double TimeMotion(double stamp);
  /// Of a press or a release.
  double TimeButton(double stamp);
  /// Whether the pointer went on moving from the last batch into this one.
  bool IsInStroke() const { return mInStroke; }

 private:
  struct Batch {
    double stamp = 0;
    std::uint64_t frame = 0;
    double gap = 0;     // s since the one before
    double window = 0;  // s before the stamp in which its events happened
    int motions = 0;    // so far
    int expected = 0;
    bool stamped = false;  // its events carry the device's own times
    int before = 0;        // in the one before
  };

  void Learn(const Batch& whole);
  double GetPeriod() const;

  std::optional<Batch> mBatch;
  bool mInStroke = false;
  double mLast = 0;  // the time that was last given
  // The recent batches through which it moved all the time.
  double mSeconds = 0;
  double mMotions = 0;
};

}  // namespace DaliDynamics::Sdl
