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
    mSleep.Deactivate(body);
  }
  for (const auto& [index, target] : mMoves) {
    mMoving.Add(index);
    Body& body = mBodies[index];
    const btVector3 way = body.TransformFor(target).getOrigin() - body.transform.getOrigin();
    body.SetVelocity(FromBullet(way) / seconds,
                     (target.orientation * body.orientation.Inverse()).ToRotationVector() / seconds);
    mBodies.WriteBack(body);
    if (!body.IsAwake()) {
      mSleep.Activate(index);
    }
    for (const JointIndex joint : mBodies.JointsOf(index)) {
      mSleep.Wake(mJoints[joint].Other(index));
    }
  }
}

void KinematicMoves::Step(float step) {
  for (const Move& move : mMoves) {
    Body& body = mBodies[move.body];
    body.SetTransform(body.transform.getOrigin() + body.expectedMotion,
                      Turned(body.orientation, body.GetAngularVelocity() * step));
    body.travel += body.expectedTravel;
  }
}

void KinematicMoves::EndTick() {
  for (const auto& [index, target] : mMoves) {
    Body& body = mBodies[index];
    body.SetTransform(body.TransformFor(target).getOrigin(), target.orientation);
    mBodies.WriteBack(body);
  }
  mMoves.clear();
}

}  // namespace DaliDynamics::Internal
