#pragma once

#include <dali-dynamics/cairo/image.h>

namespace DaliDynamics::Cairo {

/// Makes a looping GIF of images. All frames share one palette, so the pixels that change are held in memory until
/// Finish(). What is transparent becomes black.
class DALI_DYNAMICS_API GifWriter {
 public:
  /// Throws a DaliException that names the path and the reason if the file cannot be written. An old file stays as it
  /// is until Finish(). `colors` is the size of the palette, from 2 to 255; fewer make a smaller file.
  explicit GifWriter(const std::filesystem::path& path, int colors = 255);
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;
  /// Finishes the file if that has not been done, but cannot report a failure.
  ~GifWriter();

  /// Shows an image for `seconds`, from 0 to 600. It must have as many pixels each way as the first. A GIF counts in
  /// hundredths of a second: the remainder is carried over, and frames are dropped where they come faster than 50 a
  /// second.
  void AddFrame(const Image& image, float seconds);
  /// Writes the file and closes it. Throws a DaliException if no frame was added.
  void Finish();

 private:
  struct State;
  std::unique_ptr<State> mState;
};

}  // namespace DaliDynamics::Cairo
