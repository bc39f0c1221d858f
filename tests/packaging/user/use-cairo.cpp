#include <dali-dynamics/cairo/painter.h>
#include <dali-dynamics/dali-dynamics.h>

#include <filesystem>

int main() {
  const auto stage = DaliDynamics::Stage::New();
  stage.SetSize({16, 16});
  DaliDynamics::Cairo::Painter().RecordGif(stage, "stage.gif");
  return std::filesystem::file_size("stage.gif") > 0 ? 0 : 1;
}
