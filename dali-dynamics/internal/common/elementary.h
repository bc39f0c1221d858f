#pragma once

#include <cmath>

// The last bit of libm's results differs between versions and processors, which would make replays diverge. These
// replacements use only operations that IEEE 754 rounds exactly, and are accurate to a few parts in 10^15.
namespace DaliDynamics::Internal::Elementary {

double Sin(double angle);
double Cos(double angle);
double Atan2(double y, double x);
double Exp(double power);
double Expm1(double power);
double Log(double number);
/// The base must not be negative.
double Pow(double base, double exponent);

inline double Asin(double sine) { return Atan2(sine, std::sqrt(std::fmax((1 - sine) * (1 + sine), 0.0))); }
inline double Acos(double cosine) { return Atan2(std::sqrt(std::fmax((1 - cosine) * (1 + cosine), 0.0)), cosine); }
/// For numbers whose squares a double can hold.
inline double Hypot(double x, double y) { return std::sqrt(x * x + y * y); }

inline float Sin(float angle) { return static_cast<float>(Sin(double{angle})); }
inline float Cos(float angle) { return static_cast<float>(Cos(double{angle})); }
inline float Atan2(float y, float x) { return static_cast<float>(Atan2(double{y}, double{x})); }
inline float Exp(float power) { return static_cast<float>(Exp(double{power})); }
inline float Expm1(float power) { return static_cast<float>(Expm1(double{power})); }
inline float Log(float number) { return static_cast<float>(Log(double{number})); }
inline float Pow(float base, float exponent) { return static_cast<float>(Pow(double{base}, double{exponent})); }
inline float Acos(float cosine) { return static_cast<float>(Acos(double{cosine})); }
inline float Hypot(float x, float y) { return static_cast<float>(Hypot(double{x}, double{y})); }

}  // namespace DaliDynamics::Internal::Elementary
