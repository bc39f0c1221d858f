#include <dali-dynamics/internal/common/archive.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// Products of quaternions drift a little from unit length. Normalising them would change their bits, and so the replay.
bool IsAboutOne(float squaredLength) { return std::abs(squaredLength - 1) < 1e-3F; }

}  // namespace

template <std::size_t COUNT>
void Archive::Components(Key key, const std::array<float*, COUNT>& components, Range range) {
  std::array<float, COUNT> values{};
  std::ranges::transform(components, values.begin(), [](const float* component) { return *component; });
  mFormat->Floats(key, values, range);
  for (std::size_t at = 0; at < COUNT; ++at) {
    *components[at] = values[at];
  }
}

void Archive::Number(Key key, Vector2& value, Range range) {
  if (!Copies(value)) {
    Components(key, std::array{&value.x, &value.y}, range);
  }
}

void Archive::Number(Key key, Vector3& value, Range range) {
  if (!Copies(value)) {
    Components(key, std::array{&value.x, &value.y, &value.z}, range);
  }
}

void Archive::Number(Key key, Vector4& value, Range range) {
  if (!Copies(value)) {
    Components(key, std::array{&value.r, &value.g, &value.b, &value.a}, range);
  }
}

void Archive::Direction(Key key, Vector3& value) {
  Number(key, value, Ranges::UNIT);
  Require(value == Vector3::ZERO || IsAboutOne(value.LengthSquared()), key, "does not have length 1");
}

void Archive::Turn(Key key, Quaternion& value) {
  if (Copies(value)) {
    return;
  }
  const auto isUnit = [](const Quaternion& turn) {
    return IsAboutOne(turn.w * turn.w + turn.x * turn.x + turn.y * turn.y + turn.z * turn.z);
  };
  Quaternion turn = isUnit(value) ? value : value.Normalized();
  Components(key, std::array{&turn.w, &turn.x, &turn.y, &turn.z}, Ranges::UNIT);
  Require(isUnit(turn), key, "does not have length 1");
  value = mLoading ? turn : value;
}

void Archive::Text(Key key, std::string& value) {
  if (IsFile()) {
    mFormat->Text(key, value);
  } else if (!Maybe(key, !value.empty(), [&] { Copies(value); })) {
    value.clear();
  }
}

void Archive::Integer(Key key, int& value, int lowest, int highest) {
  if (!Copies(value)) {
    std::int64_t wide = value;
    mFormat->Signed(key, wide, lowest, highest);
    value = static_cast<int>(wide);
  }
}

void Archive::Enrol(std::shared_ptr<Object> object) {
  mNumbers.emplace(object.get(), mObjects.size() + 1);
  mObjects.push_back(std::move(object));
}

std::shared_ptr<Object> Archive::LinkByNumber(Key key, const Object* object) {
  const auto known = mNumbers.find(object);
  std::uint64_t number = known != mNumbers.end() ? known->second : 0;
  mFormat->Unsigned(key, number, mObjects.size());
  return number > 0 ? mObjects[number - 1] : nullptr;
}

}  // namespace DaliDynamics::Internal
