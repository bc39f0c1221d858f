#pragma once

#include "values.h"

// Declares a property that is kept and checked by the handle that GetSettings() gives, with a signal of its own.
#define DALI_DYNAMICS_CONVERTED_SETTING(Type, name, Getter, Setter, Convert) \
  Q_PROPERTY(Type name READ Getter WRITE Setter NOTIFY name##Changed)        \
 public:                                                                     \
  Type Getter() const { return ToQml(GetSettings().Getter()); }              \
  void Setter(Type value) {                                                  \
    Change(this, #name, [&] { GetSettings().Setter(Convert(value)); });      \
  }                                                                          \
  Q_SIGNAL void name##Changed();
#define DALI_DYNAMICS_SETTING(Type, name, Getter, Setter) \
  DALI_DYNAMICS_CONVERTED_SETTING(Type, name, Getter, Setter, ToCore)
#define DALI_DYNAMICS_SHARE(name, Getter, Setter) DALI_DYNAMICS_CONVERTED_SETTING(qreal, name, Getter, Setter, ToShare)
#define DALI_DYNAMICS_BITS(name, Getter, Setter) DALI_DYNAMICS_CONVERTED_SETTING(qreal, name, Getter, Setter, ToBits)

// Declares a property that is a field of the struct `mValues`. The setter passes a changed copy of the struct to
// Apply(), and stores the copy unless Apply() throws.
#define DALI_DYNAMICS_VALUE(Type, name, Name)                               \
  Q_PROPERTY(Type name READ Get##Name WRITE Set##Name NOTIFY name##Changed) \
 public:                                                                    \
  Type Get##Name() const { return mValues.name; }                           \
  void Set##Name(const Type& value) {                                       \
    Change(this, #name, [&] {                                               \
      auto values = mValues;                                                \
      values.name = value;                                                  \
      Apply(values);                                                        \
      mValues = values;                                                     \
    });                                                                     \
  }                                                                         \
  Q_SIGNAL void name##Changed();

namespace DaliDynamics::Quick {

inline qreal ToQml(float value) { return ToDecimal(value); }
inline QPointF ToQml(const Vector3& vector) { return ToDecimal(vector); }
inline float ToCore(qreal value) { return ToFloat(value); }
inline Vector3 ToCore(const QPointF& point) { return ToVector(point); }
template <typename Whole>
Whole ToQml(Whole value) {
  return value;
}
template <typename Whole>
Whole ToCore(Whole value) {
  return value;
}

}  // namespace DaliDynamics::Quick
