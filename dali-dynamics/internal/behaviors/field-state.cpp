#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/field-state.h>
#include <dali-dynamics/internal/behaviors/noise.h>
#include <dali-dynamics/internal/behaviors/spring-step.h>
#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/internal/common/dispose.h>
#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/dynamics/dynamics-service.h>

namespace DaliDynamics::Internal {
namespace {

constexpr float STRONGEST_FIELD = 1e12F;  // px/s²

// A guest (a body that the program added directly to the Bullet world) has its own gravity, and ignores fields.
bool FeelsFields(const Body& body) { return body.IsDynamic() && !body.weightless && body.role != Role::GUEST; }

// Scales the spring by `strength`, but slows it if it would otherwise oscillate within a few ticks.
Spring FitToTick(const Spring& spring, float strength, float seconds) {
  const float pace = std::min(std::sqrt(strength), 1 / (std::sqrt(spring.stiffness) * seconds));
  return {spring.stiffness * pace * pace, spring.damping * pace};
}

// Returns the constant acceleration that, added to gravity, gives the exact change of velocity over the tick under all
// the pulls, springs and drag together. Terminal speeds and equilibrium points are then right at any tick rate.
Vector3 Combine(const FieldEffect& effect, const Body& body, Engine& engine, float seconds) {
  const Vector3 gravity =
      FromBullet(body.GetSteadyAcceleration(ToBullet(engine.GetGravity()), engine.GetSettings().unit));
  const Vector3 velocity = body.GetLinearVelocity();
  const Vector3 pull = effect.acceleration + gravity;
  if ((effect.response.damping > 0 || body.settings.linearDamping > 0) && pull.Length() < FAINTEST_PULL &&
      velocity.Length() <= body.settings.linearSleepVelocity && !body.GetAwake().supported) {
    engine.SetVelocity(body.index, {}, body.GetAngularVelocity());
    return -gravity;
  }
  const SpringStep step(effect.response, seconds);
  const float lost = body.GetAwake().supported ? 0 : 1 - step.offsetFromVelocity / seconds;
  return effect.acceleration - pull * lost + velocity * ((step.velocityFromVelocity - 1) / seconds);
}

}  // namespace

bool FieldState::Reach::Includes(const Body& body) const {
  return (body.settings.filter.group & groups) != 0 && area.GetDistance(body.GetCentreOfMass()) <= 0;
}

void FieldState::WakeReached() const {
  if (!mReach || GetWorld() == nullptr) {
    return;
  }
  Engine& engine = GetWorld()->engine;
  std::vector<BodyIndex>& found = GetEnlistedScene()->Use<BehaviorService>().fields.scratch;
  found.clear();
  mReach->area.FindBodies(engine, mReach->groups, found);
  Sort(found, {}, [&engine](BodyIndex index) { return engine.GetBody(index).id; });
  for (const BodyIndex index : found) {
    if (const Body& body = engine.GetBody(index); FeelsFields(body) && mReach->Includes(body)) {
      engine.Wake(index);
    }
  }
}

void FieldState::Drive(float seconds) {
  if (GetWorld() == nullptr) {
    return;
  }
  if (TakeChange()) {
    WakeReached();
    mReach = enabled && GetArea() ? std::optional(Reach{*GetArea(), groups}) : std::nullopt;
    WakeReached();
  }
  if (mReach) {
    mSeconds += GetWorld()->engine.GetAwakeBodies().empty() ? 0 : seconds;
    GetEnlistedScene()->Use<BehaviorService>().fields.Offer(*this);
  }
}

void FieldState::Remove() {
  WakeReached();
  NoteChange();
  RegionalBehavior::Remove();
  Dispose(std::exchange(mLaw, Drag{0}));
}

float FieldState::GetPattern(const Pattern& pattern, const Vector3& offset, std::uint32_t which) const {
  return GetNoise(double{offset.x} / pattern.size, double{offset.y} / pattern.size, mSeconds * pattern.changeRate,
                  which);
}

void FieldState::PrepareForces(Engine& engine, float seconds) {
  if (auto* many = std::get_if<ManyBody>(&mLaw)) {
    many->swarm.Update(engine, {many->acceleration * strength, falloff, coreRadius, seconds},
                       [this](const Body& body) { return mReach->Includes(body); });
  }
}

void FieldState::AddEffects(const Engine& engine, float seconds, std::vector<BodyIndex>& scratch,
                            std::span<FieldEffect> effects) const {
  mReach->area.ListAwakeCandidates(engine, mReach->groups, scratch);
  for (const BodyIndex index : scratch) {
    const Slot at = engine.GetMotions().SlotOf(index);
    // A custom field's queries may have woken more bodies, whose slots lie beyond `effects`.
    if (const Body& body = engine.GetBody(index); at < effects.size() && FeelsFields(body) && mReach->Includes(body)) {
      AddEffect(body, seconds, effects[at]);
    }
  }
}

void FieldState::AddEffect(const Body& body, float seconds, FieldEffect& effect) const {
  const Vector3 velocity = body.GetLinearVelocity();
  const Vector3 freedoms(1, 1, body.planar ? 0 : 1);
  // Sampling halfway through the tick keeps an orbit from gaining energy.
  const Vector3 midway = body.GetCentreOfMass() + velocity * (seconds / 2);
  const Vector3 offset = (midway - position) * freedoms;
  const float distance = std::max(offset.Length(), coreRadius);
  const float share = falloff > 0 ? strength * Elementary::Pow(coreRadius / distance, falloff) : strength;
  Vector3 pull;
  if (const auto* drag = std::get_if<Drag>(&mLaw)) {
    effect.response.damping += drag->rate * std::max(share, 0.0F);
  } else if (const auto* spring = std::get_if<Spring>(&mLaw); spring != nullptr && share > 0) {
    const Spring fitted = FitToTick(*spring, share, seconds);
    pull = (position - body.GetCentreOfMass()) * freedoms * fitted.stiffness;
    effect.response = {effect.response.stiffness + fitted.stiffness, effect.response.damping + fitted.damping};
  } else if (const auto* radial = std::get_if<Radial>(&mLaw)) {
    // Within its core the field acts as a spring, which must not be too stiff to integrate in one tick.
    const float acceleration = radial->acceleration * share;
    pull = offset * -std::min(acceleration / distance, 1 / (seconds * seconds));
  } else if (const auto* many = std::get_if<ManyBody>(&mLaw)) {
    pull = many->swarm.GetAcceleration(body.id);
    effect.mutual = true;
  } else if (const auto* linear = std::get_if<Linear>(&mLaw)) {
    pull = linear->acceleration * share;
  } else if (const auto* noise = std::get_if<Noise>(&mLaw)) {
    pull = Vector3(GetPattern(noise->pattern, offset, 0), GetPattern(noise->pattern, offset, 1), 0) *
           (noise->acceleration * share);
  } else if (const auto* turbulence = std::get_if<Turbulence>(&mLaw)) {
    const float angle = GetPattern(turbulence->pattern, offset, 2) * turbulence->turnRate * share * seconds;
    pull = (Quaternion::FromRotationVector({0, 0, angle}).Rotate(velocity) - velocity) / seconds;
  } else if (const auto* custom = std::get_if<Custom>(&mLaw)) {
    GetEnlistedScene()->Guard([&] {
      const Vector3 answer = (*custom)({body.id, midway, velocity, body.settings.mass, mSeconds});
      pull = Call("DynamicsField::NewCustom").Within("the function's result", answer, STRONGEST_FIELD) * share;
    });
  }
  effect.acceleration += ClampedFinite(pull, STRONGEST_FIELD);
  effect.restless = effect.restless || (!steady && share != 0);
}

void FieldSet::Apply(Scene& scene, float seconds) {
  WorldState* world = FindWorld(scene);
  mInUse = mInUse || !mOffered.empty();
  if (world != nullptr && mInUse) {
    world->Flush();
    Engine& engine = world->engine;
    for (FieldState* field : mOffered) {
      field->PrepareForces(engine, seconds);
    }
    const StageContext::ReadOnly readOnly(scene);
    mEffects.assign(engine.GetMotions().GetEndSlot(), {});
    for (const FieldState* field : mOffered) {
      field->AddEffects(engine, seconds, scratch, mEffects);
    }
    for (Slot slot = FIRST_SLOT; slot < mEffects.size(); ++slot) {
      const Body& body = *engine.GetMotions()[slot].body;
      const FieldEffect& effect = mEffects[slot];
      if (!FeelsFields(body)) {
        continue;
      }
      const bool affected = effect.acceleration != Vector3::ZERO || effect.response != Spring();
      engine.SetFieldAcceleration(body.index, affected ? Combine(effect, body, engine, seconds) : Vector3::ZERO,
                                  effect.mutual);
      if (effect.restless) {
        engine.Wake(body.index);
      }
    }
  }
  mOffered.clear();
}

}  // namespace DaliDynamics::Internal
