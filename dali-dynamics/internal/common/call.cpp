#include <dali-dynamics/internal/common/call.h>
#include <dali-dynamics/internal/common/finite.h>
#include <dali-dynamics/public-api/message.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace DaliDynamics::Internal {
namespace {

thread_local Change* innermostChange = nullptr;

}  // namespace

float Call::Finite(const char* argument, float value) const {
  if (!IsFinite(value)) {
    Refuse(Concat(argument, " is ", value, "; it must be finite"));
  }
  return value;
}

float Call::Share(const char* argument, float value) const { return std::clamp(Finite(argument, value), 0.0F, 1.0F); }

float Call::Extent(const char* argument, float value) const {
  if (!(value > 0 && value <= Limits::COORDINATE)) {
    Refuse(Concat(argument, " is ", value, "; it must be above 0 and at most ", Limits::COORDINATE));
  }
  return value;
}

long long Call::Integer(const char* argument, long long value, long long lowest, long long highest) const {
  if (value < lowest || value > highest) {
    Refuse(Concat(argument, " is ", value, "; it must be from ", lowest, " to ", highest));
  }
  return value;
}

std::size_t Call::Index(const char* argument, long long index, std::size_t count) const {
  if (index < 0 || static_cast<std::size_t>(index) >= count) {
    Refuse(Concat(argument, " is ", index, "; it must be at least 0 and below ", count));
  }
  return static_cast<std::size_t>(index);
}

Vector3 Call::InRange(const char* argument, const Vector3& value, float lowest, float highest) const {
  for (const float component : {value.x, value.y, value.z}) {
    if (!(component >= lowest && component <= highest)) {
      Refuse(Concat(argument, " is ", value, "; each component must be from ", lowest, " to ", highest));
    }
  }
  return value;
}

Vector3 Call::Direction(const char* argument, const Vector3& value) const {
  Within(argument, value, std::numeric_limits<float>::max());
  const float largest = std::max({std::abs(value.x), std::abs(value.y), std::abs(value.z)});
  if (largest == 0) {
    Refuse(Concat(argument, " is ", value, "; it must have a direction"));
  }
  return (value / largest).Normalized();
}

Quaternion Call::Orientation(const char* argument, const Quaternion& value) const {
  const float squared = value.w * value.w + value.x * value.x + value.y * value.y + value.z * value.z;
  if (!IsNormal(squared)) {
    Refuse(Concat(argument, " is (", value.w, ", ", value.x, ", ", value.y, ", ", value.z,
                  "); it must be finite and not zero"));
  }
  // A quaternion of unit length is not normalised again, so that a getter returns exactly what was set.
  return std::abs(squared - 1) < 1e-6F ? value : value.Normalized();
}

Spring Call::ValidSpring(const Spring& spring) const {
  InRange("spring.stiffness", spring.stiffness, Limits::MIN_SPRING, Limits::SPRING);
  InRange("spring.damping", spring.damping, 0, Limits::SPRING);
  return spring;
}

void Call::Refuse(const std::string& why) const { throw DaliException(mName, why); }

void Call::RefuseNumber(const char* argument, float value, float lowest, float highest) const {
  if (highest < std::numeric_limits<float>::max()) {
    Refuse(Concat(argument, " is ", value, "; it must be from ", lowest, " to ", highest));
  }
  Refuse(Concat(argument, " is ", value, "; it must be finite") +
         (lowest > -highest ? Concat(" and at least ", lowest) : ""));
}

Change::Change(const char* name) : Call(name), mOuter(std::exchange(innermostChange, this)) {}

Change::~Change() noexcept(false) {
  innermostChange = mOuter;
  std::exception_ptr error;
  for (const auto& woken : mWoken) {
    try {
      if (const auto stage = woken.lock()) {
        stage->GetContext()->AnnounceWake();
      }
    } catch (...) {
      error = error ? error : std::current_exception();
    }
  }
  if (error && std::uncaught_exceptions() == mExceptionsAtFirstWake) {
    std::rethrow_exception(error);
  }
}

bool Change::AnnounceWakeOnExit(StageContext& context) {
  if (innermostChange == nullptr) {
    return false;
  }
  if (innermostChange->mWoken.empty()) {
    innermostChange->mExceptionsAtFirstWake = std::uncaught_exceptions();
  }
  innermostChange->mWoken.push_back(context.weak_from_this());
  return true;
}

void Change::RequireWritable(const StageContext* context) const {
  if (context != nullptr && context->IsReadOnly()) {
    Refuse("called from a query filter or a contact listener, which may read the stage but not change it");
  }
}

}  // namespace DaliDynamics::Internal
