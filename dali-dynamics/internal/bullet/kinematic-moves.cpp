#include <dali-dynamics/internal/bullet/kinematic-moves.h>

namespace DaliDynamics::Internal {

void KinematicMoves::Forget(BodyIndex body) {
  mMoving.Remove(body);
  std::erase_if(mMoves, [body](const Move& move) { return move.body == body; });
}

void KinematicMoves::BeginTick(float seconds) {
  for (const Move& move : mMoves) {
    mMoving.Remove(move.body);
  }
  mMoving.MoveInto(mStopped);
  mBodies.SortById(mStopped);
  for (const BodyIndex body : mStopped) {
    mSleep.Deactivate(mBodies[body]);
  }
  for (const auto& [index, target] : mMoves) {
    mMoving.Add(index);
    Body& body = mBodies[index];
    if (!body.IsAwake()) {
      mSleep.Activate(body);
    }
    const btVector3 way = body.TransformFor(target).getOrigin() - body.GetCentre();
    const Vector3 turn = (target.orientation * body.GetOrientation().Inverse()).ToRotationVector();
    mBodies.SetVelocity(body, {way / seconds, ToBullet(turn / seconds)});
    mBodies.WriteBack(body);
    for (const JointIndex joint : body.GetJoints()) {
      mSleep.Wake(mJoints[joint].Other(index));
    }
  }
}

void KinematicMoves::Step() {
  Motions& motions = mBodies.motions;
  for (const Move& move : mMoves) {
    const Body& body = mBodies[move.body];
    const auto [centre, orientation] = motions.GetCentrePose(body);
    const auto [linear, angular] = body.GetVelocity();
    const Velocity moved{linear * motions.GetStep(), angular * motions.GetStep()};
    motions.Move(body, {centre + FromBullet(moved.linear), Turned(orientation, FromBullet(moved.angular))});
    motions.SetMoved(motions.SlotOf(move.body), moved);
  }
}

void KinematicMoves::EndTick() {
  for (const auto& [index, target] : mMoves) {
    Body& body = mBodies[index];
    const Vector3 centre = FromBullet(body.TransformFor(target).getOrigin());
    body.depth = centre.z;
    mBodies.motions.Move(body, {centre, target.orientation});
    mBodies.WriteBack(body);
  }
  mMoves.clear();
}

void KinematicMoves::FinishLoading() {
  mMoving = {};
  for (const AwakeBody& body : mBodies.motions.Awake()) {
    if (!body.dynamic) {
      mMoving.Add(body.index);
    }
  }
}

}  // namespace DaliDynamics::Internal
