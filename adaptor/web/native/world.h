#pragma once

#include <map>
#include <unordered_map>

#include "../../common/hosted-field.h"
#include "../../common/joints.h"
#include "../../common/pointer-hold.h"
#include "element.h"

namespace DaliDynamics::Web {

/// Speeds are in px/s and degrees a second.
struct BodyState {
  float velocityX;
  float velocityY;
  float angularVelocity;
  bool active;
  bool sleeping;
  bool dragging;
  bool atHome;
};

struct JointState {
  float degrees;
  float travel;
  float forceX;
  float forceY;
  bool active;
};

/// All that one world of the page holds. JavaScript gives each body, joint, field and pointer an id, and 0 is the
/// world. Settings come as an object that has them all, and one with the names of those that changed.
class World {
 public:
  using Object = emscripten::val;

  World();

  void Configure(const Object& settings);
  void SetSize(float width, float height) { GetStage().SetSize({width, height}); }
  void SetReducedMotion(bool reduced) { GetStage().SetReducedMotion(reduced); }
  void RunFrame(float seconds) { mPage.host.RunFrame(seconds, Adaptor::Layout::DONE); }
  /// Brings the layouts that were given into the simulation.
  void MeasureChanged() { mPage.host.MeasureChanged(Adaptor::Layout::DONE); }
  float GetSecondsToNextFrame() const { return mPage.host.GetSecondsToNextFrame(); }
  Object TakeEvents() { return mPage.events.Take(); }
  Object TakePlacements() { return mPage.placements.Take(); }
  /// Of a body, a joint or a field.
  void Remove(int id);

  // Bodies.
  /// Adds it if it is new.
  void ConfigureBody(int id, const Object& changes, const Object& settings);
  void LayOut(int id, const ElementLayout& layout);
  /// `radii` are eight numbers, as in CornerRadii.
  void SetBox(int id, float width, float height, const Object& radii);
  /// `alpha` is a Uint8Array for the picture of a body whose box is set.
  void SetPicture(int id, const Object& alpha, int columns, int rows);
  /// Does what the one property of `command` names, with its value.
  void Command(int id, const Object& command);
  BodyState ReadBody(int id) const;

  // Pointers.
  /// Takes hold, if the point is on the body's shape. The other calls are for a pointer that has.
  void Press(int pointer, int id, float x, float y, double seconds);
  bool IsHolding(int pointer) const { return mHolds.contains(pointer); }
  void MovePointer(int pointer, float x, float y, double seconds);
  void CommitDrag(int pointer) { mHolds.at(pointer).Commit(); }
  void Lift(int pointer, float x, float y, double seconds);
  void Interrupt(int pointer);

  // Joints and fields, each added if it is new: world-forces.cpp.
  void ConfigureJoint(int id, int a, int b, const Object& settings);
  JointState ReadJoint(int id) const;
  void ConfigureField(int id, const Object& settings);

 private:
  struct Joint {
    DynamicsJoint joint;
    Adaptor::JointType type;
  };

  const Stage& GetStage() const { return mPage.host.GetStage(); }
  Adaptor::JointEnd FindJointEnd(int id, const Setting& anchor) const;
  void RecordCollision(const DynamicsCollision& collision);

  Page mPage;
  Actor mGround = Adaptor::AddGround(GetStage());
  std::unordered_map<int, Element> mElements;
  std::map<int, Joint> mJoints;
  std::map<int, Adaptor::HostedField> mFields;
  std::map<int, Adaptor::PointerHold> mHolds;
  ConnectionTracker mConnections;
};

}  // namespace DaliDynamics::Web
