#pragma once

/// Marks what a shared build exports.
#define DALI_DYNAMICS_API __attribute__((visibility("default")))
