#pragma once

#include <QObject>
#include <QPointF>
#include <QVariantList>
#include <functional>

#include "core.h"

// How values and refusals pass between QML and the core.
namespace DaliDynamics::Quick {

inline float ToFloat(qreal value) { return static_cast<float>(value); }
inline Vector3 ToVector(const QPointF& point) { return {ToFloat(point.x()), ToFloat(point.y()), 0}; }
inline QPointF ToPoint(const Vector3& vector) { return {vector.x, vector.y}; }
inline Spring ToSpring(qreal milliseconds, qreal bounce) {
  return Spring::FromDuration(ToFloat(milliseconds / 1000), ToFloat(bounce));
}
/// The shortest decimal that rounds to this float, so that a setting of 0.85 reads back as 0.85.
qreal ToDecimal(float value);
inline QPointF ToDecimal(const Vector3& vector) { return {ToDecimal(vector.x), ToDecimal(vector.y)}; }

/// Refuses a number outside 0 to 1, which the core would clamp in silence.
float ToShare(qreal value);
/// A mask is a real in QML, since an int cannot hold every literal and the tools reject literals for a uint.
std::uint32_t ToBits(qreal value);

/// Refuses a list with anything but points.
std::vector<Vector2> ToVectors(const QVariantList& points);

/// Runs the action, and turns a DaliException into a QML warning about `subject`. Returns false if the action threw
/// one.
bool Attempt(const QObject* object, const char* subject, const std::function<void()>& action);
/// Attempts to set a property, and emits its signal if that changed it.
void Change(QObject* object, const char* property, const std::function<void()>& action);

}  // namespace DaliDynamics::Quick
