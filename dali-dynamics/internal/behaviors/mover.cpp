#include <dali-dynamics/internal/behaviors/mover.h>
#include <dali-dynamics/internal/behaviors/tuning.h>

namespace DaliDynamics::Internal {
namespace {

Vector3 AtMost(const Vector3& vector, float length) {
  return vector.Length() > length ? vector.Normalized() * length : vector;
}

}  // namespace

Pose Mover::GetPose(const Node& node) {
  if (const BodyState* body = FindDynamicBody(node)) {
    return body->GetBody().GetPose();
  }
  const Transform place = GetPlaceFor(node, node);
  return {WithinLimits(place.position), place.orientation};
}

void Mover::Place(Node& node, const Pose& pose, Timing timing) {
  if (node.IsInSimulation()) {
    node.SetSimulatedPose(pose.centre, pose.orientation, timing);
    node.SetPosition(node.Position().Get(), timing);  // notifies the actor's body of the move
    return;
  }
  const Transform parent = node.GetParent() != nullptr ? node.GetParent()->GetWorldTransform({}) : Transform();
  if (pose.orientation != GetPose(node).orientation) {
    node.SetOrientation(parent.orientation.Inverse() * pose.orientation, timing);
  }
  node.SetPosition(WithinLimits(node.Position().Get() + ToInnerVector(parent, pose.centre - GetPose(node).centre)),
                   timing);
}

void Mover::Hold(const Node& node) {
  auto* body = node.Find<BodyState>();
  if (body != mBody.lock().get()) {
    LetGo();
  }
  if (body != nullptr) {
    mBody = Share(*body);
    body->SetWeightless(true);
  }
}

void Mover::Steer(Node& node, const Goal& goal, float seconds) {
  Hold(node);
  const BodyState* owner = FindDynamicBody(node);
  if (owner == nullptr) {
    Place(node, goal.pose, Timing::OVER_THE_TICK);
    return;
  }
  if (!owner->IsAwake()) {
    return;
  }
  Engine& engine = owner->GetWorld()->engine;
  owner->GetWorld()->Flush();
  const Body& body = owner->GetBody();
  Vector3 wish = FromBullet(body.TransformFor(goal.pose).getOrigin()) - body.GetCentreOfMass();
  wish.z = body.planar ? 0 : wish.z;
  const Path path = PlanPath(engine, body, wish, mScratch);
  const Vector3 spin = AtMost(GetTurn(body.GetOrientation(), goal.pose.orientation) / seconds,
                              Limits::ANGULAR_SPEED * STEERING_SPEED_SHARE);
  Vector3 velocity = AtMost(path.motion / seconds, Limits::SPEED * STEERING_SPEED_SHARE);
  Vector3 start = velocity;
  if (path.clearShare < 1) {
    // A dynamic body is in the way. Braking may set the velocity directly, but speed against other bodies must come
    // from the drive, because the drive's bounded strength is what limits how hard they are squeezed.
    const float unopposed = velocity.Length() * path.clearShare;
    const Vector3 way = velocity.Normalized();
    const float step = goal.fingerStep.value_or(path.motion.Length());
    const float lag = std::max(0.0F, path.motion.Length() - step);
    velocity = AtMost(velocity, std::min(FASTEST_PUSH, step / seconds + lag * CATCH_UP_RATE));
    start = way * std::min(std::max(body.GetLinearVelocity().Dot(way), unopposed), velocity.Length());
  }
  engine.SetVelocity(body.index, start, path.unhindered ? spin : AtMost(body.GetAngularVelocity(), spin.Length()));

  const BodySettings& settings = body.settings;
  if (!goal.fingerStep && path.unhindered && settings.linearDamping == 0 && settings.angularDamping == 0) {
    return;
  }
  Drive drive{velocity, spin, PUSHING_STRENGTH, PUSHING_STRENGTH / std::max(body.geometry->outerRadius, 1.0F)};
  if (path.lightest < UNBOUNDED) {
    // For this step the body takes on the mass of what it pushes, so that it neither squashes light bodies nor is
    // stopped by heavy ones. Parting a crowd takes more force, which the body gets only while the crowd is giving way.
    const bool ploughs = goal.fingerStep > 0.0F && start.Length() > SLOWEST_PLOUGHING;
    const int crowd = ploughs ? std::clamp(path.pushed, 1, LARGEST_CROWD) : 1;
    drive.mass = std::max(path.lightest * static_cast<float>(crowd), path.heaviest * LEAST_PUSHING_SHARE);
  }
  engine.SetDrive(body.index, drive);
}

bool Mover::HasRoomToGrow(const BodyState& body) {
  const Engine& engine = body.GetWorld()->engine;
  mScratch.restraints.clear();
  engine.ListRestraints(body.GetIndex(), mScratch.restraints);
  return std::ranges::none_of(mScratch.restraints, [&engine](const Restraint& restraint) {
    return !engine.GetBody(restraint.other).IsDynamic() && restraint.separation < -VISIBLE_DISTANCE;
  });
}

void Mover::EndStep() {
  if (const auto body = mBody.lock(); body && body->IsInWorld() && body->GetBody().FindDrive() != nullptr) {
    body->GetWorld()->engine.SetDrive(body->GetIndex(), std::nullopt);
  }
}

void Mover::LetGo() {
  EndStep();
  if (const auto body = std::exchange(mBody, {}).lock()) {
    body->SetWeightless(false);
    if (body->IsDynamic()) {
      body->WakeUp();
    }
  }
}

}  // namespace DaliDynamics::Internal
