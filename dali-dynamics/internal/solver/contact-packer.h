#pragma once

#include <dali-dynamics/internal/solver/wide-lanes.h>

namespace DaliDynamics::Internal {

/// Turns manifolds into the rows of batches, a vector's width at a time. It is built with AVX2 too, so it calls no
/// arithmetic that other files share: the linker might keep this copy for them.
template <typename Simd, bool PLANAR>
class ContactPacker : WideLanes<Simd> {
 public:
  __attribute__((flatten)) static void Run(const ContactWork<PLANAR>& work, std::size_t first, std::size_t end) {
    for (std::size_t batch = first; batch < end; ++batch) {
      PrefetchPlans(work.plans, batch, end);
      for (std::size_t lane = 0; lane < BATCH_WIDTH; lane += Simd::WIDTH) {
        ContactPacker(work, batch, lane).Pack();
      }
    }
  }

 private:
  using Base = WideLanes<Simd>;
  using Base::Gather, Base::Max, Base::Min, Base::mLane, Base::Splat, Base::Store;
  using Wide = typename Simd::Wide;
  using Triple = std::array<Wide, 3>;
  using Batch = ContactBatch<PLANAR>;
  /// An inverse inertia, by its rows. In a planar world it is one number.
  using Tensor = std::conditional_t<PLANAR, Wide, std::array<Triple, 3>>;

  struct Point {
    Triple onA;
    Triple onB;
    Wide separation;
  };

  ContactPacker(const ContactWork<PLANAR>& work, std::size_t batch, std::size_t lane)
      : Base(lane), mWork(work), mPlan(work.plans[batch]), mBatch(work.batches[batch]) {}

  template <typename T>
  static Float4 ReadFour(const T& record, std::size_t offset) {
    Float4 four;
    std::memcpy(&four, reinterpret_cast<const char*>(&record) + offset, sizeof(four));
    return four;
  }
  /// The four numbers that start there in each lane's manifold.
  std::array<Wide, 4> ReadManifolds(std::size_t offset) const {
    return Simd::Columns([&](std::size_t lane) { return ReadFour(*mPlan.contacts[mLane + lane]->manifold, offset); });
  }

  static Wide Dot(const Triple& a, const Triple& b) {
    return PLANAR ? a[0] * b[0] + a[1] * b[1] : a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  }
  static Triple Cross(const Triple& a, const Triple& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
  }
  void StoreDirection(typename Batch::Direction& lanes, const Triple& direction) const {
    for (std::size_t axis = 0; axis < Batch::LINEAR; ++axis) {
      Store(lanes[axis], direction[axis]);
    }
  }

  Tensor LoadSide(const std::uint32_t* slots, Lanes& inverseMass) {
    const Triple masses = Gather(mWork.bodies.inverseMass, slots);
    Store(inverseMass, masses[0]);
    mLinear += masses[0];
    if constexpr (PLANAR) {
      return masses[2];
    } else {
      Tensor tensor;
      for (std::size_t row = 0; row < 3; ++row) {
        const auto columns = Simd::Columns(
            [&](std::size_t lane) { return ReadFour(mWork.inverseInertia[slots[lane]], row * sizeof(Float4)); });
        tensor[row] = {columns[0], columns[1], columns[2]};
      }
      return tensor;
    }
  }

  // Gives the share of the row's inverse mass that comes from turning.
  Wide SetSide(typename Batch::Angular& arm, typename Batch::Angular& turn, const Tensor& tensor,
               const Triple& torque) const {
    if constexpr (PLANAR) {
      Store(arm[0], torque[2]);
      Store(turn[0], tensor * torque[2]);
      return tensor * torque[2] * torque[2];
    } else {
      const Triple spin{Dot(tensor[0], torque), Dot(tensor[1], torque), Dot(tensor[2], torque)};
      StoreDirection(arm, torque);
      StoreDirection(turn, spin);
      return Dot(spin, torque);
    }
  }

  // Gives the row's mass, and leaves that to be stored.
  Wide SetRow(typename Batch::Row& row, const Triple& aboutA, const Triple& aboutB, const Wide& linear,
              const Wide& force) const {
    const Wide inverse =
        linear + SetSide(row.armA, row.turnA, mTensorA, aboutA) + SetSide(row.armB, row.turnB, mTensorB, aboutB);
    Store(row.impulse, force * mWork.step);
    return inverse > 1e-30F ? 1 / inverse : Wide{};
  }

  void Pack() {
    for (std::size_t lane = mLane; lane < mLane + Simd::WIDTH; ++lane) {
      const Contact& contact = *mPlan.contacts[lane];
      mBatch.slotA[lane] = contact.slotA != 0 ? contact.slotA : mPlan.ground;
      mBatch.slotB[lane] = contact.slotB != 0 ? contact.slotB : mPlan.ground;
    }
    mTensorA = LoadSide(&mBatch.slotA[mLane], mBatch.inverseMassA);
    mTensorB = LoadSide(&mBatch.slotB[mLane], mBatch.inverseMassB);
    const auto terms = Simd::Columns([this](std::size_t lane) {
      const Contact& contact = *mPlan.contacts[mLane + lane];
      return Float4{contact.friction, static_cast<float>(contact.manifold->count),
                    PLANAR ? 0 : static_cast<float>(contact.idlePoints), 0};
    });
    Store(mBatch.friction, terms[0]);
    mCount = terms[1];
    const auto normal = ReadManifolds(offsetof(Manifold, normal));
    mNormal = {normal[0], normal[1], normal[2]};
    StoreDirection(mBatch.normal, mNormal);

    std::array<Point, Batch::MOST_POINTS> points{};
    for (std::size_t at = 0; at < mPlan.points; ++at) {
      points[at] = PackPoint(at, terms[2]);
    }
    static_assert(offsetof(Manifold, twist) == offsetof(Manifold, friction) + sizeof(Vector3));
    const auto forces = ReadManifolds(offsetof(Manifold, friction));
    const Triple friction{forces[0], forces[1], forces[2]};
    if constexpr (PLANAR) {
      auto& tangent = mBatch.tangents[0];
      Store(tangent.row.mass, PackTangent(tangent, {-mNormal[1], mNormal[0], Wide{}}, points[0], friction));
    } else {
      PackSpatialFriction(points, friction, forces[3]);
    }
  }

  // A lane that lacks it gets zeros.
  Point PackPoint(std::size_t at, const Wide& idlePoints) {
    static_assert(sizeof(ContactPoint) == 2 * sizeof(Float4) && offsetof(ContactPoint, force) == 7 * sizeof(float));
    const std::size_t offset = offsetof(Manifold, points) + at * sizeof(ContactPoint);
    const auto present = mCount > static_cast<float>(at);
    std::array<Wide, 4> front = ReadManifolds(offset);
    std::array<Wide, 4> back = ReadManifolds(offset + sizeof(Float4));
    for (std::size_t column = 0; column < 4; ++column) {
      front[column] = present ? front[column] : Wide{};
      back[column] = present ? back[column] : Wide{};
    }
    const Point point{{front[0], front[1], front[2]}, {front[3], back[0], back[1]}, back[2]};
    auto& packed = mBatch.points[at];
    const Wide mass = SetRow(packed.row, Cross(point.onA, mNormal), Cross(point.onB, mNormal), mLinear, back[3]);
    const auto solved = (__builtin_convertvector(idlePoints, std::remove_const_t<decltype(present)>) & (1 << at)) == 0;
    Store(packed.row.mass, (present & solved) ? mass : Wide{});
    Store(packed.startSeparation, point.separation);
    Store(packed.separation, point.separation);
    Store(packed.total, Wide{});
    return point;
  }

  // Gives its mass.
  Wide PackTangent(typename Batch::Tangent& tangent, const Triple& direction, const Point& middle,
                   const Triple& friction) const {
    StoreDirection(tangent.direction, direction);
    Store(tangent.targetSpeed, Wide{});
    return SetRow(tangent.row, Cross(middle.onA, direction), Cross(middle.onB, direction), mLinear,
                  Dot(friction, direction));
  }

  // As GetTangents() chooses them.
  std::array<Triple, 2> FindTangents() const {
    const auto& [x, y, z] = mNormal;
    const auto steep = Max(z, -z) > SIMDSQRT12;
    const Wide squared = steep ? y * y + z * z : x * x + y * y;
    const Wide unit = 1 / Simd::Sqrt(squared);
    const Triple first{steep ? Wide{} : -y * unit, steep ? -z * unit : x * unit, steep ? y * unit : Wide{}};
    return {first, Triple{steep ? squared * unit : -z * first[1], steep ? -x * first[2] : z * first[0],
                          steep ? x * first[1] : squared * unit}};
  }

  // At the middle of the points, with their spread, as Manifold::GetMiddle() and GetSpread() find them.
  void PackSpatialFriction(const std::array<Point, Batch::MOST_POINTS>& points, const Triple& friction,
                           const Wide& twist) {
    Wide nearest = points[0].separation;
    for (std::size_t at = 1; at < mPlan.points; ++at) {
      nearest = mCount > static_cast<float>(at) ? Min(points[at].separation, nearest) : nearest;
    }
    const auto mean = [&](const auto& valueOf) {
      Wide sum{};
      Wide taken{};
      for (std::size_t at = 0; at < mPlan.points; ++at) {
        const auto near = (mCount > static_cast<float>(at)) & ~(points[at].separation > nearest + PARTING_SEPARATION);
        sum += near ? valueOf(points[at]) : Wide{};
        taken += near ? Splat(1) : Wide{};
      }
      return sum / Max(taken, Splat(1));
    };
    Point middle = points[0];
    if (mPlan.points > 1) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        middle.onA[axis] = mean([axis](const Point& point) { return point.onA[axis]; });
        middle.onB[axis] = mean([axis](const Point& point) { return point.onB[axis]; });
      }
      auto& packed = mBatch.twists[0];
      const auto face = mCount > 1;
      const Wide mass = SetRow(packed.row, mNormal, mNormal, Wide{}, face ? twist : Wide{});
      Store(packed.row.mass, face ? mass : Wide{});
      Store(packed.targetSpeed, Wide{});
      Store(packed.radius, mean([&middle](const Point& point) {
              const Triple arm{point.onB[0] - middle.onB[0], point.onB[1] - middle.onB[1],
                               point.onB[2] - middle.onB[2]};
              return Simd::Sqrt(Dot(arm, arm));
            }));
    }
    // With one mass for both, friction opposes the slip exactly.
    const std::array<Triple, 2> directions = FindTangents();
    const Wide first = PackTangent(mBatch.tangents[0], directions[0], middle, friction);
    const Wide mass = Min(PackTangent(mBatch.tangents[1], directions[1], middle, friction), first);
    Store(mBatch.tangents[0].row.mass, mass);
    Store(mBatch.tangents[1].row.mass, mass);
  }

  const ContactWork<PLANAR>& mWork;
  const BatchPlan& mPlan;
  Batch& mBatch;
  Tensor mTensorA{};
  Tensor mTensorB{};
  Wide mLinear{};  // the sum of the inverse masses
  Wide mCount{};   // of points
  Triple mNormal{};
};

}  // namespace DaliDynamics::Internal
