#include <dali-dynamics/internal/character/deflection.h>
#include <dali-dynamics/internal/character/tuning.h>
#include <dali-dynamics/internal/character/walker.h>

namespace DaliDynamics::Internal {

void Walker::Move(const Vector3& carried, const Vector3& own) {
  const float seconds = mSurroundings.GetOutlook().seconds;
  mCarried = carried;
  mVelocity = own;
  // A contact plane stays in force until the end of a stride, so no stride may be long enough to pass a corner.
  const float strides = std::clamp(std::ceil(own.Length() * seconds / mStature.radius), 1.0F, MOST_STRIDES);
  const Vector3 stride = own * (seconds / strides);
  const bool rising = own.Dot(mStature.up) > ROUNDING_SPEED;
  mSurroundings.Expect(mAt, (carried + own) * seconds);
  for (int done = 0; done < static_cast<int>(strides); ++done) {
    mWalking = mGround.Holds() && !rising;
    AimSteps();
    // The ground is already at its final pose, so all of its motion goes into the first stride.
    const Vector3 wanted = done == 0 ? stride + carried * seconds : stride;
    ContactPlanes planes = done == 0 ? MeetArrivals(wanted) : mTouches;
    if (done > 0) {
      EraseIf(planes, [](const ContactPlane& plane) { return plane.separation > GRAZE; });
      for (ContactPlane& plane : planes) {
        plane.tolerated = plane.separation < -2 * GRAZE;
        plane.separation = std::max(plane.separation, 0.0F);
      }
    }
    Stride(wanted, planes);
  }
  mSensors.clear();
  mSurroundings.FindSensors(mAt, mAt, false, mSensors);
}

void Walker::Stride(const Vector3& wanted, ContactPlanes& planes) {
  const Vector3 from = mAt;
  DropGrazes(wanted, planes);
  mAt = Slide(mAt, wanted, planes);
  if (mWalking) {
    StepUp(wanted, mAt - from, planes);
  }
  FindTouches();
  if (mWalking && StickToFloor()) {
    FindTouches();
  }
  FindGround();
  for (const ContactPlane& plane : planes) {
    if (plane.struck && plane.separation <= GRAZE && !mSurroundings.WasTouching(plane)) {
      mMetOnTheWay.push_back(plane);
    }
  }
  mSurroundings.FindSensors(from, mAt, true, mMetOnTheWay);
}

ContactPlanes Walker::MeetArrivals(const Vector3& wanted) {
  ContactPlanes planes = mSurroundings.FindArrivals();
  bool pushed = false;
  for (ContactPlane& plane : planes) {
    NoteFooting(plane);
    if (plane.separation >= 0) {
      continue;
    }
    // The character is kinematic to a dynamic body, so that body gives way, unless it is the ground.
    const Neighbour& neighbour = mSurroundings.GetNeighbour(plane);

    const bool risesThrough = neighbour.isOneWay && mVelocity.Dot(mStature.up) > ROUNDING_SPEED &&
                              plane.normal.Dot(wanted - neighbour.approach) > 0;
    const bool mayPush = (!neighbour.isDynamic || plane.footing) && !risesThrough;
    const bool isClearedAnyway = plane.SeparationAfter(wanted) > PARTING_SEPARATION;
    if (mayPush && (isClearedAnyway || mSurroundings.Report(plane).canPushCharacter)) {
      pushed = true;
    } else {
      plane.tolerated = plane.separation < -GRAZE;
      plane.separation = 0;
    }
  }
  if (pushed) {
    LeaveDeepOverlap(planes);
    MakeRoom(planes);
  }
  return planes;
}

// Contact planes are a poor guide out of a deep overlap: the planes of two solids may meet far beyond both, and the
// plane of one convex part may lead into the next part.
void Walker::LeaveDeepOverlap(ContactPlanes& planes) {
  float deepest = 0;
  for (const ContactPlane& plane : planes) {
    if (mSurroundings.GetNeighbour(plane).precedence == Precedence::FIXED) {
      deepest = std::max(deepest, -plane.separation);
    }
  }
  if (deepest < DEEP_OVERLAP) {
    return;
  }
  if (const std::optional<Vector3> way =
          mSurroundings.FindWayOut(planes, LONGEST_WAY_OUT * deepest + mStature.height)) {
    mAt = *way;
    planes = mSurroundings.FindSolids(mAt, GRAZE);
    mSurroundings.DropGhosts(planes);
    for (ContactPlane& plane : planes) {
      NoteFooting(plane);
      plane.tolerated = plane.separation < -2 * GRAZE;
      plane.separation = plane.tolerated ? 0 : plane.separation;
    }
  }
}

// Resolves overlaps in order of Precedence. An overlap that cannot then be resolved is tolerated, so that the character
// is never squeezed through a wall.
void Walker::MakeRoom(ContactPlanes& planes) const {
  Vector3 push;
  for (const Precedence precedence : {Precedence::FIXED, Precedence::MOVING, Precedence::YIELDING}) {
    const auto solve = [&] {
      HalfSpaces spaces;
      float deepest = 0;
      for (const ContactPlane& plane : planes) {
        if (mSurroundings.GetNeighbour(plane).precedence <= precedence) {
          spaces.push_back(plane);
          deepest = std::max(deepest, -plane.separation);
        }
      }
      const std::optional<Vector3> move = FindNearestMove({}, spaces);
      const bool found = move && move->Length() <= push.Length() + LONGEST_WAY_OUT * deepest;
      push = found ? *move : push;
      return found;
    };
    if (solve() || (precedence == Precedence::FIXED && EscapeUpward(planes) && solve())) {
      continue;
    }
    for (ContactPlane& plane : planes) {
      if (mSurroundings.GetNeighbour(plane).precedence == precedence && plane.SeparationAfter(push) < 0) {
        plane.separation = -plane.normal.Dot(push);
        plane.tolerated = true;
      }
    }
  }
}

// Deep in a floor of tiles, each tile would push the character into the next, so their planes are turned to face up.
bool Walker::EscapeUpward(ContactPlanes& planes) const {
  const auto depthIn = [&](const ContactPlane& plane) {
    const bool counts = plane.separation < 0 && mSurroundings.GetNeighbour(plane).precedence == Precedence::FIXED;
    return counts ? mSurroundings.GetExtent(plane, mStature.up) - mStature.feet : 0;
  };
  if (std::ranges::any_of(planes, [&](const ContactPlane& plane) { return depthIn(plane) >= mStature.height; })) {
    return false;
  }
  for (ContactPlane& plane : planes) {
    if (const float depth = depthIn(plane); depth > 0) {
      plane.normal = mStature.up;
      plane.separation = -depth;
      plane.footing = true;
    }
  }
  return true;
}

// Drops the planes of parts that the move only grazes. The plane at a corner would block a gap that the character only
// just fits through, such as a tunnel of its own height.
void Walker::DropGrazes(const Vector3& wanted, ContactPlanes& planes) const {
  if (std::ranges::all_of(planes, &ContactPlane::footing)) {
    return;
  }
  ContactPlanes footing;
  std::ranges::copy_if(planes, std::back_inserter(footing), &ContactPlane::footing);
  const Vector3 move = Deflect(wanted, footing, mStature);
  const Vector3 farther = move.Normalized() * std::max(move.Length(), mStature.radius / 2);
  const auto isGrazed = [&](const ContactPlane& plane) {
    return !plane.footing && plane.separation >= 0 && plane.SeparationAfter(move) < -SHORTEST_MOVE &&
           !mSurroundings.WouldEnter(plane, mAt, farther);
  };
  EraseIf(planes, isGrazed);
}

// Each iteration deflects the remainder of the wanted move, never the previous iteration's result, so no speed is
// gained.
Vector3 Walker::Slide(Vector3 at, Vector3 wanted, ContactPlanes& planes) {
  for (int turn = 0; turn < MOST_DEFLECTIONS; ++turn) {
    const Vector3 move = Deflect(wanted, planes, mStature);
    if (move.Length() < SHORTEST_MOVE) {
      break;
    }
    std::optional<Surroundings::Hit> hit = mSurroundings.Cast(at, move, planes);
    const float fraction = hit ? hit->fraction : 1;
    if (hit) {
      NoteFooting(hit->contactPlane);
      const auto isGhost = [&](const ContactPlane& plane) { return mSurroundings.Hides(hit->contactPlane, plane); };
      EraseIf(planes, isGhost);
      planes.push_back(hit->contactPlane);
    }
    at += move * fraction;
    for (ContactPlane& plane : planes) {
      plane.separation = plane.SeparationAfter(move * fraction);
    }
    if (!hit) {
      break;
    }
    wanted *= 1 - fraction;
    if (std::ranges::any_of(planes, [](const ContactPlane& plane) { return plane.separation < -GRAZE; })) {
      MakeRoom(planes);
    }
  }
  return at;
}

void Walker::Report() {
  for (const ContactPlanes* contactPlanes : {&mTouches, &mSensors, &mMetOnTheWay}) {
    for (const ContactPlane& contactPlane : *contactPlanes) {
      mSurroundings.Report(contactPlane);
    }
  }
}

}  // namespace DaliDynamics::Internal
