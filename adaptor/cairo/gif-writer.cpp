#include <cgif.h>
#include <dali-dynamics/cairo/gif-writer.h>
#include <unistd.h>

#include "gif-palette.h"
#include "output-file.h"

namespace DaliDynamics::Cairo {

// In hundredths of a second. Viewers slow down a frame that asks for less than LEAST_DELAY.
constexpr long LEAST_DELAY = 2;
constexpr long MOST_DELAY = 0xFFFF;

// Neighbouring pixels that changed to one colour.
struct PixelRun {
  std::uint32_t start = 0;
  std::uint32_t length = 0;
  std::uint32_t color = 0;
};

struct GifFrame {
  std::vector<PixelRun> changes;
  long delay = 0;
};

struct GifWriter::State {
  std::vector<PixelRun> TakeChanges(std::span<const std::uint32_t> pixels) {
    shown.resize(pixels.size(), 0xFFFFFFFF);  // no colour, so that all of the first frame is a change
    std::vector<PixelRun> runs;
    for (std::uint32_t index = 0; index < pixels.size(); ++index) {
      const std::uint32_t color = pixels[index] & 0xFFFFFFU;
      if (color == shown[index]) {
        continue;
      }
      shown[index] = color;
      if (runs.empty() || runs.back().color != color || runs.back().start + runs.back().length != index) {
        runs.push_back({index, 0, color});
      }
      ++runs.back().length;
    }
    return runs;
  }

  std::string Encode() const {
    Histogram histogram;
    for (const GifFrame& frame : frames) {
      for (const PixelRun& run : frame.changes) {
        histogram[run.color] += run.length;
      }
    }
    GifPalette palette = ChoosePalette(histogram, colors);

    std::string bytes;
    CGIF_Config config{};
    config.pGlobalPalette = palette.channels.data();
    config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette.channels.size() / 3);
    config.attrFlags = CGIF_ATTR_IS_ANIMATED;
    config.width = static_cast<std::uint16_t>(width);
    config.height = static_cast<std::uint16_t>(height);
    config.pWriteFn = AppendBytes<int, std::size_t>;
    config.pContext = &bytes;
    std::unique_ptr<CGIF, decltype(&cgif_close)> gif(cgif_newgif(&config), cgif_close);
    std::vector<std::uint8_t> entries(shown.size());
    bool succeeded = gif != nullptr;
    for (const GifFrame& frame : frames) {
      for (const PixelRun& run : frame.changes) {
        std::fill_n(entries.begin() + run.start, run.length, palette.nearest.at(run.color));
      }
      CGIF_FrameConfig frameConfig{};
      frameConfig.pImageData = entries.data();
      frameConfig.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
      frameConfig.delay = static_cast<std::uint16_t>(std::max(frame.delay, LEAST_DELAY));
      succeeded = succeeded && cgif_addframe(gif.get(), &frameConfig) == CGIF_OK;
    }
    if (!succeeded || cgif_close(gif.release()) != CGIF_OK) {
      Adaptor::Refuse("GifWriter::Finish", "cannot encode ", frames.size(), " frames of ", width, " by ", height);
    }
    return bytes;
  }

  std::filesystem::path path;
  int colors = 0;
  int width = 0;
  int height = 0;
  double seconds = 0;
  std::vector<std::uint32_t> shown{};
  std::vector<GifFrame> frames{};
};

GifWriter::GifWriter(const std::filesystem::path& path, int colors) {
  // The 256th entry marks the pixels that did not change.
  Adaptor::RequireRange("GifWriter", "colors", colors, 2, 255);
  // Nothing is written before Finish(), but a wrong path should not cost a whole recording.
  std::error_code ignored;
  const std::filesystem::path whole = std::filesystem::absolute(path, ignored);
  const bool isFolder = std::filesystem::is_directory(whole, ignored);
  if (isFolder ||
      ::access((std::filesystem::exists(whole, ignored) ? whole : whole.parent_path()).c_str(), W_OK) != 0) {
    const std::string reason = std::generic_category().message(isFolder ? EISDIR : errno);
    Adaptor::Refuse("GifWriter", Quoted(path), " was not written: ", reason);
  }
  mState = std::make_unique<State>(State{whole, colors});
}

GifWriter::~GifWriter() {
  try {
    if (mState && !mState->frames.empty()) {
      Finish();
    }
  } catch (const std::exception&) {
    // A destructor cannot report a failure. Callers that need to know call Finish() themselves.
  }
}

void GifWriter::AddFrame(const Image& image, float seconds) {
  constexpr const char* CALL = "GifWriter::AddFrame";
  if (!mState) {
    Adaptor::Refuse(CALL, "the file is finished, but must still be open");
  }
  Adaptor::RequireRange(CALL, "seconds", seconds, 0, 600);
  State& state = *mState;
  std::vector<GifFrame>& frames = state.frames;
  if (frames.empty()) {
    state.width = image.GetWidth();
    state.height = image.GetHeight();
  } else if (image.GetWidth() != state.width || image.GetHeight() != state.height) {
    Adaptor::Refuse(CALL, "image is ", image.GetWidth(), " by ", image.GetHeight(), ", but must be ", state.width,
                    " by ", state.height, " like the first");
  }

  const long delay = std::lround((state.seconds + seconds) * 100) - std::lround(state.seconds * 100);
  state.seconds += seconds;
  std::vector<PixelRun> changes = state.TakeChanges(image.GetPixels());
  const bool joinsLast = !frames.empty() && (frames.back().delay < LEAST_DELAY ||
                                             (changes.empty() && frames.back().delay + delay <= MOST_DELAY));
  if (joinsLast) {
    frames.back().changes.insert(frames.back().changes.end(), changes.begin(), changes.end());
    frames.back().delay += delay;
  } else {
    frames.push_back({std::move(changes), delay});
  }
}

void GifWriter::Finish() {
  constexpr const char* CALL = "GifWriter::Finish";
  if (!mState || mState->frames.empty()) {
    Adaptor::Refuse(CALL, mState ? "there is no frame, but a GIF needs one" : "the file is finished already");
  }
  const std::unique_ptr<State> state = std::move(mState);
  WriteOutput(CALL, state->path, state->Encode());
}

}  // namespace DaliDynamics::Cairo
