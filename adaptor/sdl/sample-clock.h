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
  /// `motions` is the number of this pointer's motion events in the batch, as far as is known, and `lastStamp` is the
  /// stamp of the last of them.
  void StartBatch(double stamp, std::uint64_t frame, int motions, double lastStamp);
  /// Returns the estimated time of the next motion event, in s.
  double TimeMotion(double stamp);
  /// Returns the estimated time of a press or a release, in s.
  double TimeButton(double stamp);
  /// Whether the pointer went on moving from the last batch into this one.
  bool IsInStroke() const { return mInStroke; }

 private:
  struct Batch {
    double stamp = 0;
    std::uint64_t frame = 0;
    double gap = 0;     // s since the previous batch
    double window = 0;  // s before the stamp in which its events happened
    int motions = 0;    // so far
    int expected = 0;
    bool stamped = false;  // its events carry the device's own times
    int before = 0;        // the number of motions in the previous batch
  };

  void Learn(const Batch& whole);
  double GetPeriod() const;

  std::optional<Batch> mBatch;
  bool mInStroke = false;
  double mLast = 0;  // the time that was last given
  // The duration and the motion count of recent batches in which the pointer moved throughout, as decaying sums. Their
  // ratio is the device's period.
  double mSeconds = 0;
  double mMotions = 0;
};

}  // namespace DaliDynamics::Sdl
