#include <algorithm>
#include <optional>

#include "playground.h"

namespace DaliDynamics::Testing {
namespace {

bool FilterAllows(const DynamicsBody& a, const DynamicsBody& b) {
  if (a.GetCollisionGroupIndex() != 0 && a.GetCollisionGroupIndex() == b.GetCollisionGroupIndex()) {
    return a.GetCollisionGroupIndex() > 0;
  }
  return (a.GetCollisionGroup() & b.GetCollisionMask()) != 0 && (b.GetCollisionGroup() & a.GetCollisionMask()) != 0;
}

bool Senses(const DynamicsBody& sensor, const DynamicsBody& other) {
  return sensor.IsSensor() || (sensor.GetSensorMask() & other.GetCollisionGroup()) != 0;
}

bool IsStatic(const DynamicsBody& body) { return body.GetMass() == 0 && !body.IsKinematic(); }

bool AreDetected(const DynamicsBody& a, const DynamicsBody& b) {
  return FilterAllows(a, b) && !(a.IsSensor() && b.IsSensor()) &&
         (!IsStatic(a) || !IsStatic(b) || Senses(a, b) || Senses(b, a));
}

/// A ball or a box, measured without the library's collision code.
struct Solid {
  Transform place;
  Vector3 half;  // zero for a ball
  float radius;

  float DistanceTo(const Vector3& point, const Vector3& freedoms) const {
    const Vector3 local = place.orientation.Inverse().Rotate((point - place.position) * freedoms);
    const Vector3 beyond(std::max(std::abs(local.x) - half.x, 0.0F), std::max(std::abs(local.y) - half.y, 0.0F),
                         std::max(std::abs(local.z) - half.z, 0.0F));
    return beyond.Length() - radius;
  }
};

std::optional<Solid> Measure(const Actor& actor, bool planar) {
  const Transform place = actor.GetCurrentWorldTransform();
  const DynamicsShape shape = actor.GetDynamicsBody().GetShape();
  const bool tilted = planar && place.orientation.Rotate(Vector3::ZAXIS).z < 0.9999F;
  const Vector3 size = actor.GetCurrentSize();
  if (place.scale != Vector3::ONE || tilted || std::min({size.x, size.y, size.z}) < 1) {
    return std::nullopt;
  }
  if (shape.GetType() == DynamicsShape::SPHERE) {
    return Solid{place, {}, shape.GetRadius()};
  }
  return shape.GetType() == DynamicsShape::CUBE ? std::optional(Solid{place, shape.GetSize() / 2, 0}) : std::nullopt;
}

/// Only where one of them is a ball.
std::optional<float> FindGap(const Actor& one, const Actor& two, bool planar) {
  const std::optional<Solid> a = Measure(one, planar);
  const std::optional<Solid> b = Measure(two, planar);
  if (!a || !b || a->radius + b->radius == 0) {
    return std::nullopt;
  }
  const Solid& ball = a->radius > 0 ? *a : *b;
  return (a->radius > 0 ? *b : *a).DistanceTo(ball.place.position, {1, 1, planar ? 0.0F : 1.0F}) - ball.radius;
}

bool HasRigidMember(const Actor& actor) {
  const DynamicsBody body = actor.GetDynamicsBody();
  return body && body.IsInWorld() && body.GetType() == DynamicsBodyConfig::RIGID;
}

}  // namespace

void Playground::CheckNumbers() {
  for (const Actor& actor : actors) {
    const Transform place = actor.GetCurrentTransform();
    Vector3 sum = place.position + place.orientation.Rotate(Vector3::ONE);
    if (const DynamicsBody body = actor.GetDynamicsBody()) {
      sum += body.GetCurrentLinearVelocity() + body.GetCurrentAngularVelocity();
    }
    Require(std::isfinite(sum.x + sum.y + sum.z), actor.GetName() + " has numbers for its pose and velocity");
  }
}

void Playground::CheckPairs() {
  Require(openPairs == openInLists, "the lists and the signal agree");
  for (std::size_t first = 0; first < actors.size(); ++first) {
    for (std::size_t second = 0; second < first && HasRigidMember(actors[first]); ++second) {
      if (HasRigidMember(actors[second])) {
        CheckPair(actors[first], actors[second]);
      }
    }
  }
}

void Playground::CheckPair(const Actor& one, const Actor& two) {
  const DynamicsBody a = one.GetDynamicsBody();
  const DynamicsBody b = two.GetDynamicsBody();
  const bool open = openPairs.contains(std::minmax(one.GetName(), two.GetName()));
  const auto require = [&](bool holds, const char* promise) {
    if (!holds) {
      faults.push_back(one.GetName() + " and " + two.GetName() + promise);
    }
  };
  require(!open || AreDetected(a, b), " are filtered out, so they do not touch");

  const auto rests = [this](const Actor& actor) {
    const DynamicsBody body = actor.GetDynamicsBody();
    // What hangs from another actor moves when that does.
    return (body.IsSleeping() || IsStatic(body)) && actor.GetParent() == stage.GetRootLayer() &&
           !lostActors.contains(actor.GetName()) && !steered.contains(actor.GetName());
  };
  if (!rests(one) || !rests(two)) {
    return;
  }
  const auto contacts = a.GetContacts();
  require(open == std::ranges::any_of(contacts, [&two](const auto& contact) { return contact.GetActorB() == two; }),
          " are among each other's contacts exactly while their pair is open");
  if (const std::optional<float> gap = FindGap(one, two, IsPlanar())) {
    const bool mayPass = a.GetOneWay() != Vector3::ZERO || b.GetOneWay() != Vector3::ZERO || one.GetDynamicsJoint(two);
    require(!open || *gap < 1, " are apart, so their pair is ended");
    require(open || *gap > -0.5F || !AreDetected(a, b) || mayPass, " overlap, so their pair is open");
  }
}

void Playground::CheckSleepers() {
  const bool hasFields = !world.GetFields().empty();
  for (const Actor& actor : actors) {
    const DynamicsBody body = actor.GetDynamicsBody();
    if (!hasFields && HasRigidMember(actor) && body.IsSleeping() &&
        world.GetGravity().y * body.GetGravityScale() != 0 && actor.GetNumberOfJoints() == 0 &&
        !lostActors.contains(actor.GetName()) && !steered.contains(actor.GetName())) {
      Require(std::ranges::any_of(body.GetContacts(), [](const auto& contact) { return !contact.IsSensor(); }),
              actor.GetName() + " sleeps, so something holds it up");
    }
  }
}

}  // namespace DaliDynamics::Testing
