#include <getopt.h>

#include <array>
#include <charconv>
#include <iomanip>
#include <iostream>

#include "gallery-page.h"
#include "gallery.h"
#include "recording.h"

namespace Examples {
namespace {

constexpr const char* DEFAULT_EXAMPLE = "collisions";
constexpr const char* USAGE = R"(Usage: examples/run [NAME | gallery | qml | gtk | web | list | pictures] [OPTION...]

  (nothing)        prints the collisions of falling balls and leaves a GIF; needs no display
  NAME             opens that example in a window, or leaves a GIF where there is no display
  gallery          opens every example in one window
  qml [settings]   opens the chat heads, or a settings screen, that are written in QML
  gtk              opens a settings screen of GTK widgets
  web              serves a page of scenes made of HTML elements, for your browser
  list             names the examples
  pictures         writes docs/gallery.md and docs/pictures/ anew

Any of these options records instead of opening a window:
  --output FILE    a .gif of the whole run, or a .png or .svg of its end
  --seconds TIME   stops after that long, if the stage is not idle by then
  --scale FACTOR   the pixels for each px of the stage
  --debug          adds the debug overlay
  --stock          runs on Bullet's own algorithms and solver
)";

struct Request {
  std::string command;
  std::filesystem::path output;
  std::filesystem::path folder = ".";  // for what has no --output; examples/run sets it
  RecordingSettings settings;
  bool record = false;
};

float ParseNumber(const std::string& option, std::string_view text, float least, float most) {
  float value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || std::isnan(value) || value < least || value > most) {
    std::ostringstream message;
    message << option << " is \"" << text << "\", but must be a number from " << least << " to " << most;
    throw std::invalid_argument(message.str());
  }
  return value;
}

Request Parse(std::span<char*> arguments) {
  const std::array<option, 8> options{{{"output", required_argument, nullptr, 'o'},
                                       {"seconds", required_argument, nullptr, 't'},
                                       {"scale", required_argument, nullptr, 's'},
                                       {"debug", no_argument, nullptr, 'd'},
                                       {"stock", no_argument, nullptr, 'b'},
                                       {"folder", required_argument, nullptr, 'f'},
                                       {"help", no_argument, nullptr, 'h'},
                                       {}}};
  const int count = static_cast<int>(arguments.size());
  Request request;
  for (int code = 0; (code = getopt_long(count, arguments.data(), "ho:", options.data(), nullptr)) != -1;) {
    request.record |= code != 'f';
    switch (code) {
      case 'o':
        request.output = optarg;
        break;
      case 't':
        request.settings.seconds = ParseNumber("--seconds", optarg, 0, 600);
        break;
      case 's':
        request.settings.scale = ParseNumber("--scale", optarg, 0.1F, 16);
        break;
      case 'd':
        request.settings.debug = true;
        break;
      case 'b':
        request.settings.tuning = DynamicsWorldConfig::STOCK;
        break;
      case 'f':
        request.folder = optarg;
        break;
      case 'h':
        request.command = "help";
        return request;
      default:
        throw std::invalid_argument(USAGE);
    }
  }
  if (count - optind > 1) {
    throw std::invalid_argument(USAGE);
  }
  request.command = optind < count ? arguments[optind] : "";
  return request;
}

bool HasDisplay() {
  const auto isSet = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0';
  };
  return isSet("DISPLAY") || isSet("WAYLAND_DISPLAY") || isSet("SDL_VIDEODRIVER");
}

void Serve(const Request& request) {
  const std::string& command = request.command;
  if (command == "help") {
    std::cout << USAGE;
  } else if (command == "list") {
    for (const auto& [name, example] : GetExamples()) {
      std::cout << std::left << std::setw(20) << name << example.title << '\n';
    }
  } else if (command == "pictures") {
    WriteGalleryPage(request.folder, std::cout);
  } else if (command == "gallery") {
    OpenGallery(FindExample(DEFAULT_EXAMPLE));
  } else if (!command.empty() && !request.record && HasDisplay()) {
    OpenGallery(FindExample(command));
  } else {
    const Example& example = FindExample(command.empty() ? DEFAULT_EXAMPLE : command);
    const auto path = request.output.empty() ? request.folder / (example.name + ".gif") : request.output;
    Record(example, path, request.settings, std::cout);
    std::cout << "Recorded to " << absolute(path).lexically_normal().string() << '\n';
  }
}

}  // namespace
}  // namespace Examples

int main(int count, char** arguments) {
  try {
    Examples::Serve(Examples::Parse({arguments, static_cast<std::size_t>(count)}));
    return 0;
  } catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
  }
}
