#include "setting.h"

#include <algorithm>
#include <limits>

#include "../../common/refusal.h"

namespace DaliDynamics::Web {

Setting Setting::operator[](const char* key) const {
  if (!mName.empty() && (mValue.isNull() || mValue.typeOf().as<std::string>() != "object")) {
    RefuseType("an object");
  }
  return {mOwner, mName.empty() ? key : mName + "." + key, mValue[key]};
}

bool Setting::Flag() const {
  if (!mValue.isTrue() && !mValue.isFalse()) {
    RefuseType("true or false");
  }
  return mValue.isTrue();
}

double Setting::Number() const {
  if (!mValue.isNumber()) {
    RefuseType("a number");
  }
  const auto number = mValue.as<double>();
  if (std::isnan(number)) {
    Adaptor::Refuse(mOwner, mName, " is NaN, but must be a number");
  }
  return number;
}

float Setting::Within(double least, double most) const {
  const double number = Number();
  Adaptor::RequireRange(mOwner, mName, number, least, most);
  return static_cast<float>(number);
}

float Setting::Finite() const {
  const double number = Number();
  if (std::abs(number) > std::numeric_limits<float>::max()) {
    Adaptor::Refuse(mOwner, mName, " is ", number, ", but must be finite");
  }
  return static_cast<float>(number);
}

std::uint32_t Setting::Bits() const { return Adaptor::ToBits(mOwner, mName, Number()); }

int Setting::OneOf(std::initializer_list<std::string_view> choices) const {
  const auto* found = mValue.isString() ? std::ranges::find(choices, mValue.as<std::string>()) : choices.end();
  if (found == choices.end()) {
    std::string wanted;
    for (const std::string_view choice : choices) {
      wanted.append(wanted.empty() ? "one of \"" : ", \"").append(choice).append("\"");
    }
    RefuseType(wanted);
  }
  return static_cast<int>(found - choices.begin());
}

std::vector<Setting> Setting::List() const {
  if (!mValue.isArray()) {
    RefuseType("an array");
  }
  std::vector<Setting> items;
  for (const emscripten::val& item : emscripten::vecFromJSArray<emscripten::val>(mValue)) {
    items.emplace_back(mOwner, mName + "[" + std::to_string(items.size()) + "]", item);
  }
  return items;
}

void Setting::RefuseType(std::string_view wanted) const {
  std::string given = "of the type " + mValue.typeOf().as<std::string>();
  if (mValue.isString()) {
    given = '"' + mValue.as<std::string>() + '"';
  } else if (!*this) {
    given = mValue.isNull() ? "null" : "missing";
  }
  Adaptor::Refuse(mOwner, mName, " is ", given, ", but must be ", wanted);
}

}  // namespace DaliDynamics::Web
