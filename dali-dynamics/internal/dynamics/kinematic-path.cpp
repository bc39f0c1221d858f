#include <dali-dynamics/internal/common/serialize-values.h>
#include <dali-dynamics/internal/dynamics/kinematic-path.h>
#include <dali-dynamics/internal/dynamics/tuning.h>
#include <dali-dynamics/internal/scene/ticked.h>

namespace DaliDynamics::Internal {

namespace {

auto FindNextWaypoint(const std::vector<KinematicPath::Waypoint>& waypoints, double time) {
  return std::ranges::find_if(waypoints, [time](const auto& point) { return point.time > time + ROUNDING_TIME; });
}

// Drops the passed waypoints except the latest, which starts the current segment. At the path's end it drops them all.
void ForgetPassed(std::vector<KinematicPath::Waypoint>& waypoints, double time) {
  const auto next = FindNextWaypoint(waypoints, time);
  if (next != waypoints.begin()) {
    waypoints.erase(waypoints.begin(), next == waypoints.end() ? next : std::prev(next));
  }
}

}  // namespace

Pose KinematicPath::GetPoseAt(double time) const {
  if (waypoints.empty()) {
    return goal;
  }
  const auto to = FindNextWaypoint(waypoints, time);
  if (to == waypoints.begin()) {
    return to->pose;
  }
  const Waypoint& from = *std::prev(to);
  if (to == waypoints.end()) {
    return from.pose;
  }
  const auto progress = static_cast<float>(std::max(0.0, (time - from.time) / (to->time - from.time)));
  return {Blend(from.pose.centre, to->pose.centre, progress),
          Blend(from.pose.orientation, to->pose.orientation, progress)};
}

void Kinematics::Move(KinematicPath& path, const Pose& goal, bool inTick) {
  path.goal = goal;
  path.awaitsFrame = !inTick;
  if (inTick) {
    path.waypoints.clear();
  }
  moving.Add(path);
  mUnshown.Add(path);
}

void Kinematics::Stop(KinematicPath& path) {
  path.waypoints.clear();
  path.awaitsFrame = false;
  moving.Remove(path);
  mUnshown.Remove(path);
  mEngine.ShowAhead(path.body, std::nullopt);
}

void Kinematics::BeginFrame(double start, double end) {
  moving.ForEach([&](KinematicPath& path) {
    if (!std::exchange(path.awaitsFrame, false)) {
      return;
    }
    auto& waypoints = path.waypoints;
    if (waypoints.empty() || waypoints.back().time < start - ROUNDING_TIME) {
      waypoints.push_back({start, waypoints.empty() ? mEngine.GetBody(path.body).GetPose() : waypoints.back().pose});
    }
    waypoints.push_back({end, path.goal});
  });
}

void Kinematics::AimAt(double time) {
  moving.Sweep([&](KinematicPath& path) {
    mEngine.MoveKinematic(path.body, path.GetPoseAt(time));
    ForgetPassed(path.waypoints, time);
    if (path.waypoints.empty()) {
      Stop(path);
    }
    return true;
  });
}

void Kinematics::ShowGoals() {
  mUnshown.Drain([this](const KinematicPath& path) { mEngine.ShowAhead(path.body, path.goal); });
}

void KinematicPath::Serialize(Archive& archive) {
  archive.Groups("waypoints", waypoints, [&archive](Waypoint& waypoint) {
    archive.Number("time", waypoint.time);
    Internal::Serialize(archive, "pose", waypoint.pose);
  });
  Internal::Serialize(archive, "goal", goal);
  archive.Flag("awaitsFrame", awaitsFrame);
}

void Kinematics::Clear() {
  moving.Drain([](const KinematicPath&) {});
  mUnshown.Drain([](const KinematicPath&) {});
}

void Kinematics::Serialize(Archive& archive, const std::function<KinematicPath*(BodyId)>& findPath) {
  const auto serialize = [&](Key key, auto& list) {
    std::vector<BodyId> ids;
    list.ForEach([&](const KinematicPath& path) { ids.push_back(mEngine.GetBody(path.body).id); });
    Internal::Serialize(archive, key, ids);
    if (archive.IsLoading()) {
      for (const BodyId id : ids) {
        KinematicPath* path = findPath(id);
        archive.Require(path != nullptr, key, "name what is no simulated body with a path");
        list.Add(*path);
      }
    }
  };
  serialize("underWay", moving);
  serialize("notShown", mUnshown);
}

}  // namespace DaliDynamics::Internal
