#pragma once

#include <dali-dynamics/public-api/dali-exception.h>
#include <dali-dynamics/public-api/drag-behavior.h>
#include <dali-dynamics/public-api/dynamics-body.h>
#include <dali-dynamics/public-api/stage.h>

#include <cmath>
#include <numbers>
#include <optional>

namespace DaliDynamics::Adaptor {

/// A position and an angle in the plane, in doubles to match the precision of the toolkits.
struct Pose {
  bool operator==(const Pose&) const = default;
  /// Converts a pose that is relative to this one into the outer space.
  Pose operator*(const Pose& child) const {
    if (radians == 0) {
      return {x + child.x, y + child.y, child.radians};
    }
    const double cosine = std::cos(radians);
    const double sine = std::sin(radians);
    return {x + cosine * child.x - sine * child.y, y + sine * child.x + cosine * child.y, radians + child.radians};
  }
  Pose Inverse() const { return Pose{0, 0, -radians} * Pose{-x, -y, 0}; }
  /// Whether they differ by no more than the rounding of a toolkit's transforms.
  bool IsNear(const Pose& other) const {
    return std::abs(x - other.x) < 1e-3 && std::abs(y - other.y) < 1e-3 && GetTurnFrom(other) < 1e-5;
  }
  /// The angle between the two poses, from 0 to π.
  double GetTurnFrom(const Pose& other) const {
    const double turn = std::abs(radians - other.radians);
    return turn <= std::numbers::pi ? turn : std::abs(std::remainder(turn, 2 * std::numbers::pi));
  }
  Vector3 GetPosition() const { return {static_cast<float>(x), static_cast<float>(y), 0}; }
  Quaternion GetOrientation() const { return {Radian(static_cast<float>(radians)), Vector3::ZAXIS}; }

  double x = 0;
  double y = 0;
  double radians = 0;
};

/// The body of a widget that a toolkit lays out. The widget's place in the layout is the body's home. When the widget's
/// ancestors move, as in a scroll, the body is carried along at once; after any other change it springs to its new
/// home. Poses are those of the widget's centre, in stage space.
class LayoutBody {
 public:
  /// Puts the actor on the stage, at home, for as long as this lives.
  LayoutBody(const Stage& stage, Actor actor, const Pose& home) : mActor(std::move(actor)), mHome(home) {
    mActor.SetPosition(home.GetPosition());
    mActor.SetOrientation(home.GetOrientation());
    GetBody().SetHome(home.GetPosition(), home.GetOrientation());
    mCarrier.Add(mActor);
    stage.Add(mCarrier);
  }
  LayoutBody(const LayoutBody&) = delete;
  LayoutBody& operator=(const LayoutBody&) = delete;
  ~LayoutBody() {
    try {
      mCarrier.Unparent();
      mActor.Unparent();
      GetBody().LeaveHome();
      GetBody().SetLinearVelocity({});
      GetBody().SetAngularVelocity({});
    } catch (const DaliException&) {
      // The stage is read-only, or the program has taken the body away.
    }
  }

  /// With a spring, the body goes home and stays there. Without one it is loose: it moves freely under the simulation.
  void SetSpring(const std::optional<Spring>& spring) {
    if (spring) {
      GetBody().GoHome(*spring);
    } else {
      GetBody().LeaveHome();
    }
    mLoose = !spring;
  }

  /// Moves the home to `home`. `carried` is where the home would be if only the widget's ancestors had moved since the
  /// last call.
  void Follow(const Pose& carried, const Pose& home) {
    const Pose known = GetHome();
    if (home.IsNear(known)) {
      return;
    }
    if (!mLoose && !carried.IsNear(known)) {
      const Pose carrier = carried * mHome.Inverse();
      mCarrier.SetPosition(carrier.GetPosition());
      mCarrier.SetOrientation(carrier.GetOrientation());
      mCarrierPose = carrier;
    }
    if (!home.IsNear(GetHome())) {
      const Pose inCarrier = mCarrierPose.Inverse() * home;
      GetBody().SetHome(inCarrier.GetPosition(), inCarrier.GetOrientation());
      mHome = inCarrier;
    }
  }

  /// Moves the body to a pose in stage space at once.
  void Teleport(const Pose& pose) const {
    const Pose inCarrier = mCarrierPose.Inverse() * pose;
    mActor.SetPosition(inCarrier.GetPosition());
    mActor.SetOrientation(inCarrier.GetOrientation());
  }

  /// Whether the body is loose, dragged or snapped. From then until it is back home, its widget is lifted: drawn and
  /// picked above everything else. A body that only springs after a layout change is still clipped by its ancestors.
  bool HasLeftLayout() const {
    const DragBehavior drag = DragBehavior::Find(mActor);
    return mLoose || (drag && drag.IsDragging()) || GetBody().GetSnapTarget();
  }

  /// The home, in stage space.
  Pose GetHome() const { return mCarrierPose * mHome; }

  /// Where the widget is to be drawn, on the stage. None while it is exactly at home.
  std::optional<Pose> GetShown() const {
    const Vector3 position = mActor.GetCurrentPosition();
    Pose shown{position.x, position.y, mActor.GetCurrentOrientation().GetAngleZ().radian};
    const Vector3 home = mHome.GetPosition();
    if (shown.IsNear({home.x, home.y, mHome.radians})) {
      return std::nullopt;
    }
    // A rotation too small to see still blurs text and defeats Qt's glyph cache, and GTK cannot pick a widget that has
    // one.
    constexpr double SLIGHTEST_TURN = 2e-4;
    if (shown.GetTurnFrom(mHome) <= SLIGHTEST_TURN) {
      shown.radians = mHome.radians;
    }
    return mCarrierPose * shown;
  }

  /// The transform that takes the widget from its home to GetShown(). None while it is at home.
  std::optional<Pose> GetMove() const {
    const std::optional<Pose> to = GetShown();
    if (!to) {
      return std::nullopt;
    }
    const Pose from = GetHome();
    return to->radians != from.radians ? *to * from.Inverse() : Pose{to->x - from.x, to->y - from.y};
  }

 private:
  DynamicsBody GetBody() const { return mActor.GetDynamicsBody(); }

  Actor mActor;
  Actor mCarrier = Actor::New();  // the actor's parent, which moves with the widget's ancestors
  Pose mCarrierPose;
  Pose mHome;  // relative to the carrier
  bool mLoose = true;
};

}  // namespace DaliDynamics::Adaptor
