#pragma once

namespace DaliDynamics::Internal {

/// The friend of every class whose state is kept. Its nested classes share that access.
struct Keeper {
  class Roster;
  class Pass;
  class Told;
};

using Roster = Keeper::Roster;
using Pass = Keeper::Pass;
using Told = Keeper::Told;

}  // namespace DaliDynamics::Internal
