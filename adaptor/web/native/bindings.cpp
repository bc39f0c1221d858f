#include <emscripten/bind.h>

#include "world.h"

namespace DaliDynamics::Web {
namespace {

// Calls a method, and returns the message of what it throws, or nothing. An exception that unwound into JavaScript
// would be no Error there, and would leak the module's stack.
template <auto METHOD>
struct Checked;

template <typename... Arguments, void (World::*METHOD)(Arguments...)>
struct Checked<METHOD> {
  static std::string Call(World& world, Arguments... arguments) {
    try {
      (world.*METHOD)(arguments...);
      return {};
    } catch (const std::exception& error) {
      return error.what();
    }
  }
};

}  // namespace

EMSCRIPTEN_BINDINGS(DaliDynamics) {
  using Adaptor::Pose;
  emscripten::value_object<Pose>("Pose").field("x", &Pose::x).field("y", &Pose::y).field("radians", &Pose::radians);
  emscripten::value_object<ElementLayout>("ElementLayout")
      .field("home", &ElementLayout::home)
      .field("container", &ElementLayout::container)
      .field("outer", &ElementLayout::outer)
      .field("depth", &ElementLayout::depth)
      .field("rendered", &ElementLayout::rendered)
      .field("inSight", &ElementLayout::inSight);
  emscripten::value_object<BodyState>("BodyState")
      .field("velocityX", &BodyState::velocityX)
      .field("velocityY", &BodyState::velocityY)
      .field("angularVelocity", &BodyState::angularVelocity)
      .field("active", &BodyState::active)
      .field("sleeping", &BodyState::sleeping)
      .field("dragging", &BodyState::dragging)
      .field("atHome", &BodyState::atHome);
  emscripten::value_object<JointState>("JointState")
      .field("degrees", &JointState::degrees)
      .field("travel", &JointState::travel)
      .field("forceX", &JointState::forceX)
      .field("forceY", &JointState::forceY)
      .field("active", &JointState::active);

  emscripten::class_<World>("World")
      .constructor<>()
      .function("configure", &Checked<&World::Configure>::Call)
      .function("setSize", &Checked<&World::SetSize>::Call)
      .function("setReducedMotion", &Checked<&World::SetReducedMotion>::Call)
      .function("runFrame", &Checked<&World::RunFrame>::Call)
      .function("measureChanged", &Checked<&World::MeasureChanged>::Call)
      .function("remove", &Checked<&World::Remove>::Call)
      .function("configureBody", &Checked<&World::ConfigureBody>::Call)
      .function("layOut", &Checked<&World::LayOut>::Call)
      .function("setBox", &Checked<&World::SetBox>::Call)
      .function("setPicture", &Checked<&World::SetPicture>::Call)
      .function("command", &Checked<&World::Command>::Call)
      .function("press", &Checked<&World::Press>::Call)
      .function("movePointer", &Checked<&World::MovePointer>::Call)
      .function("commitDrag", &Checked<&World::CommitDrag>::Call)
      .function("lift", &Checked<&World::Lift>::Call)
      .function("interrupt", &Checked<&World::Interrupt>::Call)
      .function("configureJoint", &Checked<&World::ConfigureJoint>::Call)
      .function("configureField", &Checked<&World::ConfigureField>::Call)
      .function("isHolding", &World::IsHolding)
      .function("secondsToNextFrame", &World::GetSecondsToNextFrame)
      .function("takeEvents", &World::TakeEvents)
      .function("takePlacements", &World::TakePlacements)
      .function("readBody", &World::ReadBody)
      .function("readJoint", &World::ReadJoint);
}

}  // namespace DaliDynamics::Web
